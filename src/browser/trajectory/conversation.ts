import type { Message } from '@ag-ui/core';
import type { AgentClient } from '../../agent/client.js';
import { callsOf, textOf } from '../../agent/transcript.js';
import type { Timeline } from './timeline.js';

/** Records runs, and each message and tool call once it is whole, until `signal` aborts. History is not recorded. */
export function watchConversation(timeline: Timeline, agent: AgentClient, signal: AbortSignal): void {
  /** Messages that have changed and may not be whole yet. */
  const changed = new Set<string>();
  const recorded = new Set<string>();
  const started = new Map<string, number>();
  let linked: string | undefined;
  const isNew = (key: string): boolean => !recorded.has(key) && !!recorded.add(key);

  function link(): void {
    if (linked === agent.threadId) return;
    linked = agent.threadId;
    // An id looks like a token and must stay, but a page may name a thread after its user.
    timeline.record('thread.linked', { threadId: linked.includes('@') ? timeline.mask.text(linked) : linked });
  }

  function recordMessage(message: Message): void {
    const { id, role, content } = message;
    // A snapshot may give a result a new id, and a retry may give a new answer an old one.
    const resultKey =
      message.role === 'tool' && `${agent.thread.transcript.callerOf(message)?.id} result ${message.toolCallId}`;
    if (resultKey && !message.metadata?.preliminary && isNew(resultKey)) {
      const { toolCallId, error } = message;
      const name = agent.thread.transcript.call(toolCallId)?.function.name;
      const phase = message.metadata?.denied ? 'denied' : error === undefined ? 'result' : 'error';
      timeline.record('tool.call', { phase, toolCallId, name, result: timeline.mask.json(textOf(content)) });
    }
    if ((role === 'user' || role === 'assistant') && content?.length && isNew(`${id} ${content.length}`)) {
      const attachments = Array.isArray(content) ? content.filter(({ type }) => type !== 'text').length : undefined;
      timeline.record('agent.message', { messageId: id, role, text: timeline.mask.text(textOf(content)), attachments });
    }
    for (const { id: toolCallId, function: called } of callsOf(message)) {
      if (!isNew(`${id} ${toolCallId}`)) continue;
      timeline.record('tool.call', {
        phase: 'call',
        toolCallId,
        name: called.name,
        arguments: timeline.mask.json(called.arguments),
      });
    }
  }

  function recordWhole(): void {
    const { transcript, fold } = agent.thread;
    for (const id of changed) {
      const message = transcript.get(id);
      if (fold?.openMessages.has(id) || callsOf(message).some((call) => fold?.openCalls.has(call.id))) continue;
      changed.delete(id);
      if (message) recordMessage(message);
    }
  }

  /** Messages that came by a snapshot or an edit are announced without their ids. */
  function recordTurn(): void {
    const { messages } = agent;
    const question = messages.findLastIndex(({ role }) => role === 'user');
    for (const { id } of messages.slice(Math.max(question, 0))) changed.add(id);
    recordWhole();
  }

  const stop = agent.observe((notice) => {
    if (notice.type === 'thread') {
      changed.clear();
      recorded.clear();
    } else if (notice.type === 'messages' && notice.id && !agent.thread.replaying) {
      link();
      changed.add(notice.id);
      recordWhole();
    } else if (notice.type === 'run-start' && !notice.side) {
      link();
      recordTurn();
      started.set(notice.input.runId, performance.now());
      timeline.record('agent.run', { phase: 'start', runId: notice.input.runId });
    } else if (notice.type === 'run-end') {
      const { runId, outcome } = notice;
      const durationMs = Math.round(performance.now() - (started.get(runId) ?? NaN));
      started.delete(runId);
      recordTurn();
      timeline.record('agent.run', { phase: 'end', runId, outcome, durationMs });
    }
  });
  signal.addEventListener('abort', stop);
}
