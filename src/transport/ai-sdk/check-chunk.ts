import { isObject } from '../../json/values.js';
import { malformed, requireStrings } from '../clean.js';
import type { Part } from './parts.js';

const REQUIRED = new Map(
  Object.entries({
    'tool-input-start': ['toolCallId', 'toolName'],
    'tool-input-available': ['toolCallId', 'toolName'],
    'tool-input-error': ['toolCallId', 'toolName', 'errorText'],
    'tool-output-error': ['errorText'],
    'tool-approval-request': ['approvalId'],
    'source-url': ['sourceId', 'url'],
    'source-document': ['sourceId', 'mediaType', 'title'],
    file: ['url', 'mediaType'],
    'reasoning-file': ['url', 'mediaType'],
    custom: ['kind'],
    'steering-message': ['id'],
  }),
);

const isString = (value: unknown): boolean => typeof value === 'string';
const isBoolean = (value: unknown): boolean => typeof value === 'boolean';
const isSaid = (part: unknown): boolean =>
  isObject(part) &&
  (part.type === 'file' ? isString(part.url) && isString(part.mediaType) : part.type === 'text' && isString(part.text));

const OPTIONAL = Object.entries({
  id: isString,
  title: isString,
  filename: isString,
  reason: isString,
  signature: isString,
  approved: isBoolean,
  providerExecuted: isBoolean,
  toolMetadata: isObject,
  providerMetadata: (value: unknown) => isObject(value) && Object.values(value).every(isObject),
});

/**
 * A chunk's fields go back to the route with each later request, so a wrong one would have them all refused.
 * Servers in other languages write `null` for a field that they leave out.
 */
export function checkChunk(chunk: Part): void {
  const { type, parts } = chunk;
  if (type === 'text-delta' && !chunk.providerMetadata) return;
  requireStrings(chunk, ...(REQUIRED.get(type) ?? []));
  for (const [field, fits] of OPTIONAL) {
    if (chunk[field] == null) delete chunk[field];
    else if (!fits(chunk[field])) throw malformed(`${type} has the wrong kind of value in "${field}"`);
  }
  if (type.startsWith('data-')) chunk.data ??= null;
  if (type === 'steering-message' && !(Array.isArray(parts) && parts.every(isSaid))) {
    throw malformed(`${type} needs texts or files in "parts"`);
  }
}
