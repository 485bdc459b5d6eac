import { equal, isObject, type JsonObject } from './values.js';

const byId = (items: unknown[]): JsonObject | undefined => {
  const entries = items.map((item) => [`#${isObject(item) ? JSON.stringify(item.id) : undefined}`, item] as const);
  const keyed = Object.fromEntries(entries);
  return '#undefined' in keyed || Object.keys(keyed).length < items.length ? undefined : keyed;
};

function mergeLists(base: unknown[], mine: unknown[], theirs: unknown[], onConflict: () => void): unknown[] {
  const idOf = (item: unknown): unknown => (isObject(item) ? item.id : undefined);
  const isAligned = (list: unknown[]): boolean =>
    list.length === base.length &&
    list.every((item, at) => item === base[at] || (idOf(item) !== undefined && idOf(item) === idOf(base[at])));
  // The usual case, edits inside items, needs no index of a long list.
  if (isAligned(mine) && isAligned(theirs))
    return base.map((item, at) => merge(item, mine[at], theirs[at], onConflict));
  const keyed = [base, mine, theirs].map(byId);
  if (keyed.every(Boolean)) {
    const merged = merge(keyed[0], keyed[1], keyed[2], onConflict) as JsonObject;
    const kept = (list: JsonObject, other: JsonObject): string[] => Object.keys(list).filter((id) => id in other);
    const reordered = !equal(kept(keyed[0]!, keyed[1]!), kept(keyed[1]!, keyed[0]!));
    const order = new Set([...kept(keyed[reordered ? 1 : 2]!, merged), ...Object.keys(merged)]);
    return Array.from(order, (id) => merged[id]);
  }
  const inPlace = (list: unknown[]): boolean => list.length >= base.length;
  if (inPlace(mine) && inPlace(theirs) && [mine, theirs].every((list) => !isShifted(base, list))) {
    const shared = base.map((item, at) => merge(item, mine[at], theirs[at], onConflict));
    return [...shared, ...theirs.slice(base.length), ...mine.slice(base.length)];
  }
  // Positions have moved, so items are known by their content alone.
  const [before, now] = [base, mine].map((list) => new Set(list.map((item) => JSON.stringify(item))));
  const removed = (item: unknown): boolean => before!.has(JSON.stringify(item)) && !now!.has(JSON.stringify(item));
  return [...theirs.filter((item) => !removed(item)), ...mine.filter((item) => !before!.has(JSON.stringify(item)))];
}

const isShifted = (base: unknown[], list: unknown[]): boolean =>
  list.length > base.length &&
  base.length > 0 &&
  !equal(base.at(-1), list[base.length - 1]) &&
  equal(base.at(-1), list.at(-1));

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
    return mergeLists(Array.isArray(base) ? base : [], mine, theirs, onConflict);
  }
  onConflict();
  return mine;
}
