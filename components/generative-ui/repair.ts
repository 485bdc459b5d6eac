// Mends the slips that have only one reading. Anything else is left for the checks to report.
import { mapEntries } from '../../src/a2ui/expression.js';
import { propsSchemaOf } from '../../src/a2ui/lookup.js';
import { type PropSchema, allowsType, flatten, propertyOf } from '../../src/a2ui/prop-schema.js';
import { type JsonObject, isObject } from '../../src/json/values.js';
import { MAX_VALUE_DEPTH } from '../../src/limits.js';
import { unwrapped } from './arguments.js';
import { type Vocabulary, sameWord } from './vocabulary.js';

const CALL_KEYS = /^@?(call|args|returnType|catalogId)$/;

/** The v1.0 spelling of a binding or call in either spelling. Nothing if it is neither. */
function asDynamic(value: unknown, depth: number): JsonObject | undefined {
  if (!isObject(value)) return undefined;
  const keys = Object.keys(value);
  const path = value['@path'] ?? value.path;
  if (typeof path === 'string' && keys.length === 1) return { '@path': path };
  const name = value['@call'] ?? value.call;
  if (typeof name !== 'string' || !keys.every((key) => CALL_KEYS.test(key))) return undefined;
  const { call: _call, returnType: _type, args, ...rest } = value;
  return { ...rest, '@call': name, args: respellEach(args ?? {}, depth + 1) };
}

/** For places that hold expressions, where a lone `path` can only be a binding. */
function respell(value: unknown, depth = 0): unknown {
  return depth > MAX_VALUE_DEPTH ? value : (asDynamic(value, depth) ?? respellEach(value, depth));
}

function respellEach(value: unknown, depth = 0): unknown {
  if (Array.isArray(value)) return value.map((item) => respell(item, depth + 1));
  return isObject(value) ? mapEntries(value, (item, key) => [key, respell(item, depth + 1)]) : value;
}

function repairAction(value: unknown): unknown {
  if (typeof value === 'string') return { event: { name: value } };
  if (!isObject(value)) return value;
  const functionCall = asDynamic(value.functionCall ?? value, 0);
  if (functionCall) return { functionCall };
  const event = typeof value.event === 'string' ? { ...value, name: value.event } : (value.event ?? value);
  if (!isObject(event)) return value;
  const { name, context, userMessage } = event;
  const words = userMessage === undefined ? {} : { userMessage: respell(userMessage) };
  return { event: { name: name ?? null, context: respellEach(unwrapped(context) ?? {}), ...words } };
}

/** v0.9 also lets a check be its own condition, with the message beside the call. */
function repairChecks(value: unknown): unknown {
  return [value].flat().map((rule) => {
    if (!isObject(rule) || 'condition' in rule) return respellEach(rule);
    const { message, ...condition } = rule;
    return { condition: respell(condition), ...(message !== undefined && { message: respell(message) }) };
  });
}

/** For what any component may have beside its own props. */
function repairCommon(name: string, value: unknown): unknown {
  if (/^@?checks$/.test(name)) return repairChecks(unwrapped(value));
  if (/^@?accessibility$/.test(name)) return respellEach(unwrapped(value));
  return name === 'weight' ? unwrapped(value) : value;
}

function repairChildren(value: unknown): unknown {
  if (typeof value === 'string' || typeof value === 'number') return [String(value)];
  if (Array.isArray(value)) return value.map(repairId);
  return isObject(value) && '@path' in value ? { componentId: value.componentId ?? null, path: value['@path'] } : value;
}

const repairId = (id: unknown): unknown => (typeof id === 'number' ? String(id) : id);

function repairValue(given: unknown, declared: PropSchema, root: PropSchema, depth = 0): unknown {
  const schema = flatten(declared, root);
  if (depth > MAX_VALUE_DEPTH) return given;
  if (schema.a2ui === 'action') return repairAction(unwrapped(given));
  if (schema.a2ui === 'children') return repairChildren(unwrapped(given));
  if (schema.a2ui === 'child') return repairId(Array.isArray(given) && given.length === 1 ? given[0] : given);
  const value = allowsType(schema, 'string') ? given : unwrapped(given);
  // Where the schema asks for an object, one with a `path` may well be data.
  const hasPath = !schema.properties || propertyOf(schema, 'path');
  const mayBeData = schema.type ? allowsType(schema, 'object') && hasPath : depth > 0;
  const dynamic = (!mayBeData || (isObject(value) && '@call' in value)) && asDynamic(value, depth);
  if (dynamic) return dynamic;
  if (typeof value === 'string') return (schema.enum && sameWord(value, schema.enum)) ?? value;
  if (typeof value === 'number' && schema.type === 'string') return String(value);
  const { items } = schema;
  if (Array.isArray(value)) return items ? value.map((item) => repairValue(item, items, root, depth + 1)) : value;
  return isObject(value) && schema.properties ? repairFields(value, schema, root, depth + 1) : value;
}

function repairFields(fields: JsonObject, schema: PropSchema, root: PropSchema, depth: number): JsonObject {
  const entries = Object.entries(fields).flatMap(([name, value]) => {
    const declared = propertyOf(schema, name);
    // Models write null for a prop that they mean to leave out.
    if (value === null && (declared ? !allowsType(flatten(declared, root), 'null') : !depth)) return [];
    if (!declared) return [[name, depth ? value : repairCommon(name, value)]];
    return [[name, repairValue(value, declared, root, depth)]];
  });
  return Object.fromEntries(entries) as JsonObject;
}

/** Takes `child` for `children` and the reverse, where a component has only the other. */
function renameChildren(fields: JsonObject, schema: PropSchema): JsonObject {
  const [wrong, right] = propertyOf(schema, 'child') ? ['children', 'child'] : ['child', 'children'];
  if (propertyOf(schema, wrong) || !propertyOf(schema, right) || right in fields) return fields;
  return mapEntries(fields, (value, name) => [name === wrong ? right : name, value]);
}

/** A component as the engine takes it. Nothing if it is not even an object with an id. */
export function repairComponent(given: unknown, { components }: Vocabulary): (JsonObject & { id: string }) | undefined {
  const item = unwrapped(given);
  const id = isObject(item) && repairId(item.id);
  if (!isObject(item) || typeof id !== 'string') return undefined;
  const typeKey = 'component' in item ? 'component' : 'type';
  const { [typeKey]: type, ...own } = item;
  const name = typeof type === 'string' && (components.has(type) ? type : sameWord(type, components.keys()));
  if (!name) return { id, component: type };
  const { definition, catalogId } = components.get(name)!;
  const schema = propsSchemaOf(definition);
  const nested = unwrapped(own.props || {});
  const isNested = isObject(nested) && !propertyOf(schema, 'props');
  if (isNested) delete own.props;
  const props = repairFields(renameChildren(isNested ? { ...nested, ...own } : own, schema), schema, schema, 0);
  // The page decides which catalog a name comes from.
  delete props.catalogId;
  delete props['@catalogId'];
  return { ...props, id, component: name, ...(catalogId && { '@catalogId': catalogId }) };
}
