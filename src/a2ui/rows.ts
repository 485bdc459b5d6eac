// The rows of templates. A reference to one names its component, its index and the path of its item.
import type { ChildRef } from './component.js';
import type { DataModel } from './data-model.js';
import type { Scope } from './evaluation.js';
import { type Path, formatPointer, parsePointer, startsWith } from './pointer.js';

const keyOf = (segment: string): Path => (segment.includes('~') ? parsePointer(segment) : [segment]);

/** The component and the scope that a child reference names. */
export function readRef(ref: ChildRef, outer: Scope): { id: string; scope: Scope } {
  const [id, index, pointer] = ref.split('\0') as [string, string?, string?];
  if (!pointer) return { id, scope: outer };
  return { id, scope: { path: pointer.split('/').slice(1).flatMap(keyOf), index: Number(index), outer } };
}

/** Extends `rows` to `length` rows of a list, or of a map with these `keys`. */
export function addRows(
  rows: ChildRef[],
  componentId: string,
  list: Path,
  length: number,
  keys?: string[],
): ChildRef[] {
  const base = formatPointer(list);
  for (let i = rows.length; i < length; i++) {
    rows.push(`${componentId}\0${i}\0${base}${keys ? formatPointer([keys[i]!]) : `/${i}`}`);
  }
  return rows;
}

/** How often the templates round a scope repeat a list: once for each row of those whose items do not hold it. */
export function copiesOf(list: Path, scope: Scope, data: DataModel): number {
  let copies = 1;
  for (let row = scope; row.outer; row = row.outer) {
    const items = startsWith(list, row.path) ? undefined : data.read(row.path.slice(0, -1));
    if (Array.isArray(items)) copies *= items.length;
  }
  return copies;
}

/** A key of its own for a further use of a reference in one list. `readRef` reads it as the reference itself. */
export const furtherUse = (ref: ChildRef, count: number): ChildRef => `${ref}\0\0\0${count}`;
