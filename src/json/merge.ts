import { equal, isObject, type JsonObject } from './values.js';

type Lists = [base: unknown[], mine: unknown[], theirs: unknown[]];

const idOf = (item: unknown): unknown => (isObject(item) ? item.id : undefined);
const contentOf = (item: unknown): string => JSON.stringify(item);

/** The items under their ids, if each has one of its own. */
function byId(items: unknown[]): JsonObject | undefined {
  if (items.some((item) => idOf(item) === undefined)) return undefined;
  // The prefix keeps numbers in the order of the list.
  const keyed = Object.fromEntries(items.map((item) => [`#${contentOf(idOf(item))}`, item]));
  return Object.keys(keyed).length === items.length ? keyed : undefined;
}

function mergeById(base: JsonObject, mine: JsonObject, theirs: JsonObject, onConflict: () => void): unknown[] {
  const merged = merge(base, mine, theirs, onConflict) as JsonObject;
  const shared = (list: JsonObject, other: JsonObject): string[] => Object.keys(list).filter((id) => id in other);
  const reordered = !equal(shared(base, mine), shared(mine, base));
  const order = new Set([...shared(reordered ? mine : theirs, merged), ...Object.keys(merged)]);
  return Array.from(order, (id) => merged[id]);
}

function mergeByPosition([base, mine, theirs]: Lists, onConflict: () => void): unknown[] {
  const shared = base.map((item, at) => merge(item, mine[at], theirs[at], onConflict));
  return shared.concat(theirs.slice(base.length), mine.slice(base.length));
}

/** Makes their additions and removals in my list. */
function mergeByContent([base, mine, theirs]: Lists): unknown[] {
  const counted = (items: unknown[]): ((item: unknown) => boolean) => {
    const counts = new Map<string, number>();
    for (const content of items.map(contentOf)) counts.set(content, (counts.get(content) ?? 0) + 1);
    return (item) => {
      const content = contentOf(item);
      const count = counts.get(content) ?? 0;
      counts.set(content, count - 1);
      return count > 0;
    };
  };
  const takeFromTheirs = counted(theirs);
  const takeFromRemoved = counted(base.filter((item) => !takeFromTheirs(item)));
  const takeFromBase = counted(base);
  const merged = mine.filter((item) => !takeFromRemoved(item));
  theirs.forEach((item, at) => takeFromBase(item) || merged.splice(at, 0, item));
  return merged;
}

/** Whether every item of `base` is still at its place in `list`, edited or not. */
function keepsPositions(base: unknown[], list: unknown[]): boolean {
  if (list.length < base.length) return false;
  const differs = (_: unknown, at: number): boolean => !equal(base[at], list[at]);
  const displaced = new Set(base.filter(differs).map(contentOf));
  return !displaced.size || !list.filter(differs).some((item) => displaced.has(contentOf(item)));
}

function mergeLists(lists: Lists, onConflict: () => void): unknown[] {
  const [base, ...changed] = lists;
  const isSameItem = (item: unknown, at: number): boolean =>
    item === base[at] || (idOf(item) !== undefined && idOf(item) === idOf(base[at]));
  const keepLength = changed.every((list) => list.length === base.length);
  // The usual case, edits inside items, needs no index of a long list.
  if (keepLength && changed.every((list) => list.every(isSameItem))) return mergeByPosition(lists, onConflict);
  const [keyedBase, keyedMine, keyedTheirs] = lists.map(byId);
  if (keyedBase && keyedMine && keyedTheirs) return mergeById(keyedBase, keyedMine, keyedTheirs, onConflict);
  // Repeated values in a list of one length are cells, as on a game board, and their places matter.
  const isPositional =
    changed.every((list) => keepsPositions(base, list)) ||
    (keepLength && new Set(base.map(contentOf)).size < base.length);
  return isPositional ? mergeByPosition(lists, onConflict) : mergeByContent(lists);
}

/** Joins two sets of changes to `base`. Where both changed the same value, `mine` stays and `onConflict` is called. */
export function merge(base: unknown, mine: unknown, theirs: unknown, onConflict: () => void): unknown {
  if (equal(mine, base)) return theirs;
  if (equal(theirs, base) || equal(mine, theirs)) return mine;
  if (isObject(mine) && isObject(theirs)) {
    const own = (object: unknown, key: string): unknown =>
      isObject(object) && Object.hasOwn(object, key) ? object[key] : undefined;
    const entries = Object.keys({ ...theirs, ...mine }).map(
      (key) => [key, merge(own(base, key), own(mine, key), own(theirs, key), onConflict)] as const,
    );
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }
  if (Array.isArray(mine) && Array.isArray(theirs)) {
    return mergeLists([Array.isArray(base) ? base : [], mine, theirs], onConflict);
  }
  onConflict();
  return mine;
}
