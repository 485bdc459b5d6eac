import type { ContentPart, Message } from '@ag-ui/core';
import { KitError } from '../errors.js';
import { asText, isObject, type JsonObject, newId } from '../json/values.js';
import type { AgentEvent } from './transport.js';

type Raw = JsonObject & { type: string };

const STRINGS: Record<string, string[] | undefined> = {
  RUN_ERROR: ['message'],
  STEP_STARTED: ['stepName'],
  TEXT_MESSAGE_START: ['messageId'],
  TEXT_MESSAGE_CONTENT: ['messageId', 'delta'],
  REASONING_MESSAGE_START: ['messageId'],
  REASONING_MESSAGE_CONTENT: ['messageId', 'delta'],
  TOOL_CALL_START: ['toolCallId', 'toolCallName'],
  TOOL_CALL_ARGS: ['toolCallId', 'delta'],
  TOOL_CALL_RESULT: ['messageId', 'toolCallId'],
  ACTIVITY_SNAPSHOT: ['messageId', 'activityType'],
  SUBAGENT_STARTED: ['subagentRunId', 'name'],
  CUSTOM: ['name'],
};
const ARRAYS: Record<string, string | undefined> = {
  STATE_DELTA: 'delta',
  ACTIVITY_DELTA: 'patch',
  MESSAGES_SNAPSHOT: 'messages',
};
const CHUNK = /^(TEXT_MESSAGE|TOOL_CALL|REASONING_MESSAGE)_CHUNK$/;
const LEAVES_CHUNKS_OPEN = /^(RAW|ACTIVITY_|REASONING_ENCRYPTED|SUBAGENT_STARTED)/;
const ROLES = /^(user|assistant|tool|system|developer|reasoning|activity)$/;

export const malformed = (message: string): KitError =>
  new KitError('MALFORMED_EVENT', `The agent's stream is not valid: ${message}.`);

const withoutNulls = (fields: JsonObject): JsonObject =>
  Object.fromEntries(
    Object.entries(fields).filter(([key, value]) => value !== null || /^(snapshot|value|event)$/.test(key)),
  );

/** Drops parts of an unknown kind, and turns the old `binary` kind into today's. */
export function cleanParts(parts: unknown[]): ContentPart[] {
  return parts.filter(isObject).flatMap((part) => {
    if (part.type === 'text') return typeof part.text === 'string' ? part : [];
    if (/^(image|audio|video|document)$/.test(asText(part.type))) return isObject(part.source) ? part : [];
    const { mimeType, data, url, filename } = part;
    if (part.type !== 'binary' || !(data ?? url)) return [];
    const type = /^(image|audio|video)/.exec(asText(mimeType))?.[0] ?? 'document';
    return {
      type,
      source: { type: data ? 'data' : 'url', value: data ?? url, mimeType },
      ...(!!filename && { metadata: { filename } }),
    };
  }) as ContentPart[];
}

/** Messages from outside, in a shape that the rest of the kit can rely on. */
export function cleanMessages(messages: readonly unknown[]): Message[] {
  return messages.filter(isObject).flatMap((given) => {
    if (!ROLES.test(asText(given.role))) return [];
    const message = withoutNulls(given);
    const { id, role, content, toolCalls } = message;
    message.id = id === undefined ? newId() : asText(id);
    if (role === 'activity') message.content = isObject(content) ? content : {};
    else if (Array.isArray(content) && (role === 'user' || role === 'tool')) message.content = cleanParts(content);
    else if (Array.isArray(content))
      message.content = cleanParts(content)
        .map((part) => (part.type === 'text' ? part.text : ''))
        .join('');
    else if (content !== undefined || role !== 'assistant') message.content = asText(content);
    if (toolCalls) {
      message.toolCalls = [toolCalls]
        .flat()
        .filter(isObject)
        .map((call) => {
          const { name, arguments: text } = isObject(call.function) ? call.function : ({} as JsonObject);
          return { ...withoutNulls(call), function: { name: asText(name), arguments: asText(text) } };
        });
    }
    return message as unknown as Message;
  });
}

/** Checks events, and turns chunk events and older spellings into plain AG-UI 1.0 ones. It lasts for one stream. */
export function normalizer(take: (event: AgentEvent) => void): (event: AgentEvent) => void {
  /** The item that chunks are building, for the agent and for each subagent. */
  const open = new Map<unknown, { kind: string; key: string; id: unknown }>();
  let thinkingId = '';

  function emit(event: Raw): void {
    for (const field of STRINGS[event.type] ?? []) {
      if (typeof event[field] !== 'string') throw malformed(`${event.type} needs a string in "${field}"`);
    }
    const list = ARRAYS[event.type];
    if (list && !Array.isArray(event[list])) throw malformed(`${event.type} needs an array in "${list}"`);
    take(event as unknown as AgentEvent);
  }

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
    for (const key in event) if (event[key] === null) event = withoutNulls(event) as Raw;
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
