import type { Message } from '@ag-ui/core';
import { asText } from '../../json/values.js';
import { requireStrings } from '../../transport/clean.js';
import type { Fold } from '../fold.js';
import type { Thread } from '../thread.js';
import type { Subagent } from '../types.js';
import type { Handlers } from './call-events.js';

function updateSubagent({ thread }: Fold, id: string, change: Subagent): void {
  thread.subagents.set(id, { ...thread.subagents.get(id), ...change });
  thread.progress();
}

export const subagentHandlers: Handlers = {
  SUBAGENT_STARTED(fold, event) {
    requireStrings(event, 'subagentRunId', 'name');
    updateSubagent(fold, event.subagentRunId, { name: event.name, description: event.description, status: 'running' });
  },
  SUBAGENT_FINISHED: (fold, { subagentRunId }) => updateSubagent(fold, subagentRunId, { status: 'done' }),
  SUBAGENT_ERROR: (fold, { subagentRunId, message }) =>
    updateSubagent(fold, subagentRunId, { status: 'error', error: asText(message) }),
};

/** Those that are still running end with the stream around them. */
export function endSubagents({ subagents }: Thread, failed: boolean): void {
  for (const subagent of subagents.values()) {
    if (subagent.status === 'running') subagent.status = failed ? 'error' : 'done';
  }
}

export function keepSubagentsOf({ subagents }: Thread, messages: readonly Message[]): void {
  const speakers = new Set(messages.map(({ subagentRunId }) => subagentRunId));
  for (const id of subagents.keys()) if (!speakers.has(id)) subagents.delete(id);
}
