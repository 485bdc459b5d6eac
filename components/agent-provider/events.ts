import type { AgentClient } from '../../src/agent/client.js';
import type { Notice } from '../../src/agent/types.js';
import type { KitError } from '../../src/errors.js';

/** The `detail` of each event that a provider or chat fires for its agent. */
export interface AgentEventDetails {
  'agent-run-start': { runId: string; threadId: string };
  'agent-run-end': Omit<Extract<Notice, { type: 'run-end' }>, 'type'>;
  'agent-state-change': { state: AgentClient['state'] };
  /** After an error that is not `fatal`, the conversation goes on. */
  'agent-error': { error: KitError; code: string; message: string; status?: number; fatal: boolean };
  'agent-custom': { name: string; value: unknown };
}

type AgentEvents = { [Type in keyof AgentEventDetails]: CustomEvent<AgentEventDetails[Type]> };
type Announcement = { [Type in keyof AgentEventDetails]: [Type, AgentEventDetails[Type]] }[keyof AgentEventDetails];

declare global {
  interface GlobalEventHandlersEventMap extends AgentEvents {}
}

/** The DOM event for a notice, if it has one. */
export function eventFor(notice: Notice, agent: AgentClient): Announcement | undefined {
  switch (notice.type) {
    case 'event': {
      const { event } = notice;
      const isPublic = event.type === 'CUSTOM' && !String(event.name).startsWith('agentic-elements.');
      return isPublic ? ['agent-custom', { name: event.name, value: event.value }] : undefined;
    }
    case 'run-start':
      return notice.side
        ? undefined
        : ['agent-run-start', { runId: notice.input.runId, threadId: notice.input.threadId }];
    case 'run-end': {
      const { runId, outcome, result, usage } = notice;
      return ['agent-run-end', { runId, outcome, result, usage }];
    }
    case 'state':
    case 'thread':
      return ['agent-state-change', { state: agent.state }];
    case 'error': {
      const { error, fatal } = notice;
      return ['agent-error', { error, code: error.code, message: error.message, status: error.status, fatal }];
    }
    default:
      return undefined;
  }
}
