// What can be told of a message without applying it.
import { MAX_VALUE_DEPTH } from '../limits.js';
import { type Dialect, toText } from './expression.js';
import { type JsonObject, isObject } from './messages.js';

const PROTOCOLS = new Map<unknown, Dialect['protocol']>([
  ['1.0', '1.0'],
  ['v1.0', '1.0'],
  ['v0.9', '0.9'],
  ['v0.9.1', '0.9'],
  ['v0.8', '0.8'],
  [undefined, '0.8'],
]);

/** Nothing for an unknown version. */
export function dialectOf({ version }: JsonObject): Dialect | undefined {
  const protocol = PROTOCOLS.get(version);
  return protocol && { protocol, version: protocol === '0.8' ? undefined : (version as string) };
}

export const isV08 = (message: unknown): boolean =>
  isObject(message) && !(message instanceof Error) && PROTOCOLS.get(message.version) === '0.8';

export function surfaceIdOf(message: unknown): string {
  const body = isObject(message) ? Object.values(message).find(isObject) : undefined;
  return toText(body?.surfaceId ?? 'default');
}

/** Adds every catalog id in a message, outside its data, to `ids`. */
export function collectCatalogIds(part: unknown, ids: Set<unknown>, depth = 0): void {
  if (typeof part !== 'object' || !part || depth > MAX_VALUE_DEPTH) return;
  for (const key in part) {
    const value = (part as JsonObject)[key];
    if (key === 'catalogId' || key === '@catalogId') {
      if (typeof value === 'string') ids.add(value);
    } else if (key !== 'updateDataModel' && key !== 'dataModel') collectCatalogIds(value, ids, depth + 1);
  }
}
