import { KitError } from '../errors.js';
import { MAX_ARRAY_GAP, MAX_ROWS } from '../limits.js';
import type { JsonObject } from './messages.js';
import { type Path, checkDepth, formatPointer, isIndex } from './pointer.js';

/** A node in the tree of watched paths. */
export interface Watched {
  parent?: Watched;
  key: string;
  children?: Map<string, Watched>;
  watchers?: Set<Watcher>;
}

export interface Watcher {
  watched: Watched[];
  invalidate(): void;
}

const isContainer = (value: unknown): value is JsonObject => typeof value === 'object' && value !== null;

function childOf(value: unknown, key: string): unknown {
  if (!isContainer(value) || !Object.hasOwn(value, key)) return undefined;
  return key === 'length' && Array.isArray(value) ? undefined : value[key];
}

/** A copy of `next` that reuses every part of `old` that is equal, so that identity tells what changed. */
export function share(old: unknown, next: unknown, depth = 0): unknown {
  if (!isContainer(next)) return next;
  checkDepth(depth);
  if (Array.isArray(next)) {
    const before: unknown[] | undefined = Array.isArray(old) ? old : undefined;
    const items = Array.from(next, (item, i) => share(before?.[i], item, depth + 1));
    return before?.length === items.length && items.every((item, i) => item === before[i]) ? before : items;
  }
  const keys = Object.keys(next).filter((key) => key !== '__proto__');
  const copy: JsonObject = {};
  let same = isContainer(old) && !Array.isArray(old) && Object.keys(old).length === keys.length;
  for (const key of keys) {
    const before = childOf(old, key);
    copy[key] = share(before, next[key], depth + 1);
    same &&= copy[key] === before && key in (old as JsonObject);
  }
  return same ? old : copy;
}

/** A plain deep copy, within the depth limit. */
export const copyOf = <T>(value: T): T => share(undefined, value) as T;

function notify(node: Watched | undefined, old: unknown, next: unknown): void {
  if (!node || old === next) return;
  node.watchers?.forEach((watcher) => watcher.invalidate());
  node.children?.forEach((child, key) => notify(child, childOf(old, key), childOf(next, key)));
}

/** One JSON tree. A write reaches only the watchers whose value it changed. */
export class DataModel {
  value: unknown = {};
  private readonly watchedRoot: Watched = { key: '' };

  /** The result is live: copy it to keep it. */
  read(path: Path, watcher?: Watcher): unknown {
    if (watcher) {
      let node = this.watchedRoot;
      for (const key of path) {
        let child = (node.children ??= new Map()).get(key);
        if (!child) node.children.set(key, (child = { parent: node, key }));
        node = child;
      }
      if (!node.watchers?.has(watcher)) watcher.watched.push(node);
      (node.watchers ??= new Set()).add(watcher);
    }
    return path.reduce(childOf, this.value);
  }

  unwatch(watcher: Watcher): void {
    for (let node of watcher.watched.splice(0)) {
      node.watchers!.delete(watcher);
      for (; node.parent && !node.watchers?.size && !node.children?.size; node = node.parent) {
        node.parent.children!.delete(node.key);
      }
    }
  }

  /** Replaces the value at a path. `undefined` deletes it. A refused write changes nothing. */
  write(path: Path, value: unknown): void {
    const old = this.read(path);
    const next = share(old, path.length ? value : (value ?? {}), path.length);
    if (next === old) return;
    if (path.length) this.store(path, next);
    else this.value = next;
    let node: Watched | undefined = this.watchedRoot;
    for (const key of path) {
      node?.watchers?.forEach((watcher) => watcher.invalidate());
      node = node?.children?.get(key);
    }
    notify(node, old, next);
  }

  private store(path: Path, value: unknown): void {
    const refuse = (why: string): never => {
      throw new KitError('DATA_ERROR', `Cannot write to "${formatPointer(path)}": ${why}.`);
    };
    let gap = 0;
    const checkIndex = (key: string, length = 0): void => {
      if (!isIndex(key)) refuse(`"${key}" is not an array index`);
      if (Number(key) > MAX_ROWS) refuse(`the index is past the limit of ${MAX_ROWS}`);
      // One path may open several arrays, whose empty places add up.
      gap += Math.max(0, Number(key) - length);
      if (gap > MAX_ARRAY_GAP) refuse(`it leaves more than the limit of ${MAX_ARRAY_GAP} empty places`);
    };
    let parent = this.value;
    let at = 0;
    while (at < path.length - 1 && childOf(parent, path[at]!) != null) parent = childOf(parent, path[at++]!);
    if (!isContainer(parent)) return refuse('it passes through a value that is no object or array');
    if (Array.isArray(parent)) checkIndex(path[at]!, parent.length);
    // Missing parents are built apart and attached last, so that a refusal leaves no trace.
    for (const key of path.slice(at + 1).reverse()) {
      if (isIndex(key)) checkIndex(key);
      value = Object.assign(isIndex(key) ? [] : {}, { [key]: value });
    }
    if (value === undefined && !Array.isArray(parent)) delete parent[path[at]!];
    else parent[path[at]!] = value;
  }
}
