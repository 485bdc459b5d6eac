import { type JsonObject, newId } from '../json/values.js';
import type { AgentEvent } from './transport.js';

type Raw = JsonObject & { type: string };

const CHUNK = /^(TEXT_MESSAGE|TOOL_CALL|REASONING_MESSAGE)_CHUNK$/;
const LEAVES_CHUNKS_OPEN = /^(RAW|ACTIVITY_|REASONING_ENCRYPTED|SUBAGENT_STARTED)/;

/** Turns chunk events and older spellings into plain AG-UI 1.0 ones. It lasts for one stream. */
export function normalizer(take: (event: AgentEvent) => void): (event: AgentEvent) => void {
  /** The item that chunks are building, for the agent and for each subagent. */
  const open = new Map<unknown, { kind: string; key: string; id: unknown }>();
  let thinkingId = '';

  const emit = take as (event: unknown) => void;

  function close(subagentRunId: unknown): void {
    const item = open.get(subagentRunId);
    open.delete(subagentRunId);
    if (item) emit({ type: `${item.kind}_END`, [item.key]: item.id, subagentRunId });
  }

  function expand(event: Raw, kind: string): void {
    const key = kind === 'TOOL_CALL' ? 'toolCallId' : 'messageId';
    let owner = event.subagentRunId;
    if (owner === undefined && open.get(owner)?.kind !== kind) {
      const candidates = [...open].filter(([, item]) => item.kind === kind && (event[key] ?? item.id) === item.id);
      if (candidates.length === 1) owner = candidates[0]![0];
    }
    let item = open.get(owner);
    if (item?.kind !== kind || (event[key] ?? item.id) !== item.id) {
      close(owner);
      open.set(owner, (item = { kind, key, id: event[key] }));
      emit({ ...event, type: `${kind}_START` });
    }
    const type = `${kind}_${kind === 'TOOL_CALL' ? 'ARGS' : 'CONTENT'}`;
    emit({ type, [key]: item.id, delta: event.delta ?? '', metadata: event.metadata });
  }

  return (given) => {
    let event = given as unknown as Raw;
    const kind = CHUNK.exec(event.type)?.[1];
    if (kind) return expand(event, kind);
    if (open.size && !LEAVES_CHUNKS_OPEN.test(event.type)) {
      (/^(RUN_|MESSAGES_)/.test(event.type) ? [...open.keys()] : [event.subagentRunId]).forEach(close);
    }
    if (event.type.startsWith('THINKING_TEXT_')) {
      if (event.type.endsWith('START')) thinkingId = newId();
      event = { ...event, type: event.type.replace('THINKING_TEXT', 'REASONING'), messageId: thinkingId };
    }
    emit(event);
  };
}
