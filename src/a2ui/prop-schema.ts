import type { Role } from './component.js';
import { isObject } from './messages.js';

/** The JSON Schema keywords that props are checked against. */
export interface PropSchema {
  a2ui?: Role;
  $ref?: string;
  description?: string;
  type?: string | string[];
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  pattern?: string;
  items?: PropSchema;
  properties?: Record<string, PropSchema>;
  additionalProperties?: PropSchema | boolean;
  required?: string[];
  anyOf?: PropSchema[];
  oneOf?: PropSchema[];
  allOf?: PropSchema[];
}

const COMMON_TYPES = new Map<string | undefined, PropSchema>(
  Object.entries({
    ComponentId: { a2ui: 'child' },
    Child: { a2ui: 'child' },
    ChildList: { a2ui: 'children' },
    Action: { a2ui: 'action' },
    DynamicString: { type: 'string' },
    DynamicNumber: { type: 'number' },
    DynamicBoolean: { type: 'boolean' },
    DynamicStringList: { type: 'array', items: { type: 'string' } },
  }),
);

/** Follows `$ref` and merges `allOf`, at the top level of `schema` only. */
export function flatten(schema: PropSchema, root: PropSchema): PropSchema {
  if (!schema.$ref && !schema.allOf) return schema;
  const { $ref, allOf = [], ...own } = schema;
  const steps = $ref?.split('/') ?? [];
  const local =
    steps[0] === '#' && steps.slice(1).reduce<unknown>((at, key) => (isObject(at) ? at[key] : undefined), root);
  const target = COMMON_TYPES.get(steps.at(-1)) ?? (local || {});
  return [target, ...allOf, own]
    .map((part) => flatten(part, root))
    .reduce((all, part) => ({
      ...all,
      ...part,
      properties: (all.properties ?? part.properties) && { ...all.properties, ...part.properties },
      required: [...(all.required ?? []), ...(part.required ?? [])],
    }));
}

export function propertyOf({ properties, additionalProperties }: PropSchema, key: string): PropSchema | undefined {
  if (properties && Object.hasOwn(properties, key)) return properties[key];
  return additionalProperties === true ? {} : additionalProperties || undefined;
}

export const allowsType = ({ type }: PropSchema, name: string): boolean =>
  !type || type === name || (Array.isArray(type) && type.includes(name));

/** Why a plain value does not fit a flat schema, leaving its items and properties aside. */
export function faultOf(value: unknown, schema: PropSchema): string | undefined {
  const choices = 'const' in schema ? [schema.const] : schema.enum;
  if (choices && !choices.includes(value)) return `must be one of ${choices.join(', ')}`;
  const type = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
  if (!allowsType(schema, type) && !(Number.isInteger(value) && allowsType(schema, 'integer'))) {
    return `must be of type ${String(schema.type)}, not ${type}`;
  }
  const outside = (size: number, min = -Infinity, max = Infinity, unit = ''): string | undefined =>
    size < min ? `must be at least ${min}${unit}` : size > max ? `must be at most ${max}${unit}` : undefined;
  if (typeof value === 'number') {
    if (value <= (schema.exclusiveMinimum ?? -Infinity)) return `must be more than ${schema.exclusiveMinimum}`;
    if (value >= (schema.exclusiveMaximum ?? Infinity)) return `must be less than ${schema.exclusiveMaximum}`;
    return outside(value, schema.minimum, schema.maximum);
  }
  if (typeof value === 'string') {
    if (schema.pattern && !new RegExp(schema.pattern, 'u').test(value)) return `must match ${schema.pattern}`;
    return outside(value.length, schema.minLength, schema.maxLength, ' characters');
  }
  if (Array.isArray(value)) return outside(value.length, schema.minItems, schema.maxItems, ' items');
  const missing = isObject(value) && schema.required?.find((key) => !(key in value));
  return missing ? `needs "${missing}"` : undefined;
}
