import { Repeat } from './check-component.js';
import type { Role } from './component.js';
import { isObject } from './messages.js';
import { type PropSchema, flatten, propertyOf } from './prop-schema.js';

/** A child's id or an address, somewhere in a component's props. */
export interface Reference {
  role: Role | 'repeated';
  value: string;
}

/** The children and the literal addresses in a checked value. */
export function referencesIn(value: unknown, declared: PropSchema, root = declared): Reference[] {
  const schema = flatten(declared, root);
  const { a2ui: role } = schema;
  if (value instanceof Repeat) return [{ role: 'repeated', value: value.componentId }];
  if (Array.isArray(value)) {
    const items = role === 'children' ? { a2ui: 'child' as const } : schema.items;
    return items ? value.flatMap((item) => referencesIn(item, items, root)) : [];
  }
  if (isObject(value) && schema.properties) {
    return Object.entries(value).flatMap(([key, item]) => referencesIn(item, propertyOf(schema, key) ?? {}, root));
  }
  return role && typeof value === 'string' && value ? [{ role, value }] : [];
}

export const isChild = ({ role }: Reference): boolean => role === 'child' || role === 'repeated';
