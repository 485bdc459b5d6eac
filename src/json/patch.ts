import { applyOperation, type Operation } from 'fast-json-patch';
import { MAX_COPIED_VALUES } from '../limits.js';
import { equal, type JsonObject, unescapeKey } from './values.js';

const OPERATIONS = new Set(['add', 'remove', 'replace', 'move', 'copy', 'test']);

const isContainer = (value: unknown): value is JsonObject => typeof value === 'object' && value !== null;

function keysOf(pointer: unknown): string[] {
  if (typeof pointer !== 'string' || !/^(\/|$)/.test(pointer)) throw new Error('its path is not a JSON Pointer');
  return pointer.split('/').slice(1).map(unescapeKey);
}

function read(document: unknown, keys: string[]): unknown {
  return keys.reduce((parent, key) => {
    const found = isContainer(parent) && Object.hasOwn(parent, key) && !(Array.isArray(parent) && key === 'length');
    if (!found) throw new Error(`"${key}" does not exist`);
    return parent[key];
  }, document);
}

/**
 * Applies an RFC 6902 patch and returns the new document, or throws and leaves no trace. Only the containers on
 * the patch's paths are copied, so the cost follows the patch. Operations of an unknown kind are skipped.
 */
export function applyPatch(original: unknown, patch: readonly unknown[]): unknown {
  let document = original;
  let copies = new WeakSet<object>();
  let copied = 0;
  const writable = (value: unknown): JsonObject => {
    if (!isContainer(value)) throw new Error('its parent is not an object or an array');
    if (copies.has(value)) return value;
    const copy = Array.isArray(value) ? value.slice() : { ...value };
    copies.add(copy);
    return copy as JsonObject;
  };

  /** A few copies of copies would make a document that nothing can send or store. */
  function countCopied(value: unknown): void {
    if (++copied > MAX_COPIED_VALUES) throw new Error(`it copies over ${MAX_COPIED_VALUES} values`);
    if (isContainer(value)) Object.values(value).forEach(countCopied);
  }

  function write(op: 'add' | 'remove' | 'replace', path: string, value?: unknown): void {
    const keys = keysOf(path);
    if (keys.includes('__proto__')) throw new Error('its path leads to a prototype');
    if (op !== 'remove' && value === undefined) throw new Error('it has no value');
    read(document, op === 'add' ? keys.slice(0, -1) : keys);
    if (keys.length) {
      let parent = (document = writable(document));
      for (const key of keys.slice(0, -1)) parent = parent[key] = writable(parent[key]);
      if (Array.isArray(parent) && !/^(0|[1-9]\d{0,8}|-)$/.test(keys.at(-1)!)) throw new Error('it has no valid index');
    }
    document = applyOperation(document, { op, path, value } as Operation, true).newDocument;
  }

  for (const operation of patch as Operation[]) {
    if (!OPERATIONS.has(operation?.op)) continue;
    try {
      if (operation.op === 'test') {
        if (!equal(read(document, keysOf(operation.path)), operation.value)) throw new Error('the value differs');
      } else if (operation.op === 'move' || operation.op === 'copy') {
        // The library would check these two on a copy of the whole document.
        const value = read(document, keysOf(operation.from));
        if (operation.op === 'copy') countCopied(value);
        else if (operation.path.startsWith(`${operation.from}/`)) throw new Error('it moves a value into itself');
        else write('remove', operation.from);
        // The value will be in two places, so neither may be changed in place.
        if (operation.op === 'copy') copies = new WeakSet();
        write('add', operation.path, value);
      } else {
        write(operation.op as 'add', operation.path, (operation as { value?: unknown }).value);
      }
    } catch (error) {
      // The library's later lines print the whole document.
      throw new Error(`${operation.op} ${operation.path} failed: ${(error as Error).message.split('\n')[0]}`);
    }
  }
  return document;
}
