import type { ContentPart, Message } from '@ag-ui/core';
import { KitError, unlessOffline } from '../errors.js';
import { asText, isObject, type JsonObject, newId } from '../json/values.js';

const ROLES = /^(user|assistant|tool|system|developer|reasoning|activity)$/;
const TEXT_FIELDS = ['name', 'toolCallId', 'error', 'subagentRunId', 'encryptedValue'];

export const malformed = (message: string): KitError =>
  new KitError('MALFORMED_EVENT', `The agent's stream is not valid: ${message}. Retry in a moment.`);

export const takenByUser = ({ type }: { type: string }): KitError => malformed(`${type} has the id of a user message`);

export const incomplete = (what = 'The answer ended before it was complete', cause?: unknown): KitError =>
  new KitError('STREAM_INCOMPLETE', unlessOffline(`${what}. Check your connection, then retry.`), { cause });

export const isWebPage = (start: string): boolean => /^\s*</.test(start);

export function requireStrings<E extends { type: string }>(event: E, ...fields: (keyof E & string)[]): void {
  for (const field of fields) {
    if (typeof event[field] !== 'string') throw malformed(`${event.type} needs a string in "${field}"`);
  }
}

/** Older servers send `null` for a field that they leave out. In a payload it is a value. */
export function withoutNulls<T extends object>(fields: T): T {
  if (!Object.values(fields).includes(null)) return fields;
  return Object.fromEntries(
    Object.entries(fields).filter(([key, value]) => value !== null || key === 'snapshot' || key === 'value'),
  ) as T;
}

function mediaPart(part: JsonObject): JsonObject | [] {
  const { source } = part;
  if (!isObject(source) || !/^(data|url|file)$/.test(asText(source.type)) || typeof source.value !== 'string')
    return [];
  const lacksType = source.type === 'data' && typeof source.mimeType !== 'string';
  return withoutNulls(lacksType ? { ...part, source: { ...source, mimeType: 'application/octet-stream' } } : part);
}

/** Drops parts of an unknown kind, and turns the old `binary` kind into today's. */
export function cleanParts(parts: unknown[]): ContentPart[] {
  return parts.filter(isObject).flatMap((part) => {
    if (part.type === 'text') return typeof part.text === 'string' ? part : [];
    if (/^(image|audio|video|document)$/.test(asText(part.type))) return mediaPart(part);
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

/** A copy whose optional fields have the types that a server asks for when they are sent back. */
function wellTyped(fields: JsonObject): JsonObject {
  const copy = { ...withoutNulls(fields) };
  for (const key of TEXT_FIELDS) if (copy[key] !== undefined) copy[key] = asText(copy[key]);
  if (!isObject(copy.metadata)) delete copy.metadata;
  return copy;
}

/** Messages from outside, in a shape that the rest of the kit can rely on. */
export function cleanMessages(messages: readonly unknown[]): Message[] {
  const objects = messages.filter(isObject);
  const callerIds = new Set(objects.map(({ id, toolCalls }) => toolCalls && id));
  return objects.flatMap((given) => {
    const message = wellTyped(given);
    message.role = asText(given.role).trim().toLowerCase();
    if (!ROLES.test(message.role as string)) return [];
    const { id, role, content, toolCalls } = message;
    message.id = id === undefined ? newId() : asText(id);
    // Some servers give a result the id of its call, which may be the id of the calling message too.
    if (role === 'tool' && id && callerIds.has(id)) message.id = `${asText(id)}:result`;
    if (role === 'activity') message.content = isObject(content) ? content : {};
    else if (Array.isArray(content) && (role === 'user' || role === 'tool')) message.content = cleanParts(content);
    else if (Array.isArray(content))
      message.content = cleanParts(content)
        .map((part) => (part.type === 'text' ? part.text : ''))
        .join('');
    else if (content !== undefined || role !== 'assistant') message.content = asText(content);
    if (toolCalls !== undefined) {
      const calls = [toolCalls]
        .flat()
        .filter(isObject)
        .map((call) => {
          const { name, arguments: text } = isObject(call.function) ? call.function : ({} as JsonObject);
          const called = { name: asText(name), arguments: asText(text) };
          return { ...wellTyped(call), id: asText(call.id), type: 'function', function: called };
        });
      message.toolCalls = [...new Map(calls.map((call) => [call.id, call])).values()];
    }
    return message as unknown as Message;
  });
}
