// What is stored in place of something that does not fit. Each keeps about `limit` characters of a part.
import type { Interrupt, Message, ToolCall } from '@ag-ui/core';
import { asText, isObject } from '../../json/values.js';
import { BULKY_CHARACTERS } from '../../limits.js';
import { textOf } from '../transcript.js';
import type { Content, Pending } from '../types.js';

const LEFT_OUT = '[left out: too large to store]';
/** Arguments are never kept in part, since a part could pass for the whole. */
export const LEFT_OUT_ARGUMENTS = JSON.stringify({ arguments: LEFT_OUT });

export function sizeOf(value: unknown): number {
  try {
    return asText(value).length;
  } catch {
    // It is nested too deeply to be written.
    return Number.MAX_SAFE_INTEGER;
  }
}

const startOf = (text: string, limit: number): string =>
  `${text.slice(0, limit).toWellFormed()}\n\n${LEFT_OUT}`.trimStart();

/** The smallest fields, as many as fit. */
function smallFields<T extends object>(fields: T, limit: number): T {
  const bySize = Object.entries(fields)
    .map((entry) => ({ entry, size: sizeOf(entry) }))
    .sort((a, b) => a.size - b.size);
  return Object.fromEntries(bySize.filter(({ size }) => (limit -= size) >= 0).map(({ entry }) => entry)) as T;
}

const withSmallMetadata = <T extends { metadata?: object }>(owner: T, limit: number): T =>
  owner.metadata ? { ...owner, metadata: smallFields(owner.metadata, limit) } : owner;

/** A user's files go at `limit`, but the words only when they are bulky themselves. */
function shortPrompt<T extends { content?: Content; metadata?: object }>(prompt: T, limit: number): T {
  const { content } = prompt;
  const isCut = sizeOf(content) > (typeof content === 'string' ? BULKY_CHARACTERS : limit);
  return withSmallMetadata(isCut ? { ...prompt, content: startOf(textOf(content), BULKY_CHARACTERS) } : prompt, limit);
}

function shortCall(call: ToolCall, limit: number): ToolCall {
  const short = withSmallMetadata(call, limit);
  const isCut = call.function.arguments.length > limit;
  return isCut ? { ...short, function: { ...call.function, arguments: LEFT_OUT_ARGUMENTS } } : short;
}

/** Gives nothing for a large activity, since part of one cannot be drawn. */
export function shortMessage(message: Message, limit: number): Message | undefined {
  if (message.role === 'user') return shortPrompt(message, limit);
  if (message.role === 'activity') return sizeOf(message) > limit ? undefined : message;
  const short = { ...withSmallMetadata(message, limit) };
  if (sizeOf(short.content) > limit) short.content = startOf(textOf(short.content), limit);
  if (sizeOf(short.encryptedValue) > limit) delete short.encryptedValue;
  if (short.role === 'tool' && sizeOf(short.error) > limit) short.error = startOf(short.error!, limit);
  if (short.role === 'assistant' && short.toolCalls)
    short.toolCalls = short.toolCalls.map((call) => shortCall(call, limit));
  return short;
}

/** A field that is left out has its value from `earlier`, so that the page finds the shape that it expects. */
export function shortState(state: unknown, earlier: unknown, limit: number): unknown {
  if (sizeOf(state) <= limit) return state;
  if (!isObject(state)) return earlier;
  const fallback = Object.entries(isObject(earlier) ? earlier : {}).filter(([key]) => Object.hasOwn(state, key));
  return { ...Object.fromEntries(fallback), ...smallFields(state, limit) };
}

function shortInterrupt(interrupt: Interrupt, limit: number): Interrupt {
  const { id, reason, toolCallId, message = '' } = interrupt;
  if (sizeOf(interrupt) <= limit) return interrupt;
  return { ...smallFields(interrupt, limit), id, reason, toolCallId, message: startOf(asText(message), limit) };
}

export function shortPending(pending: Pending, limit: number): Pending {
  const { run, interrupts, queue, subagents } = pending;
  return {
    ...pending,
    run: run && smallFields(run, limit),
    interrupts: interrupts.map((each) => shortInterrupt(each, limit)),
    queue: queue.map((each) => shortPrompt(each, limit)),
    subagents: subagents?.map(([id, subagent]) => [id, smallFields(subagent, limit)]),
  };
}
