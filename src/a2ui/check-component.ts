import { KitError, messageOf } from '../errors.js';
import type { AnyComponent } from './component.js';
import { Binding, Call, type Dialect, literalKey, mapEntries, readDynamic, readValue } from './expression.js';
import { propsSchemaOf } from './lookup.js';
import { type JsonObject, invalid, isObject } from './messages.js';
import { type PropSchema, allowsType, faultOf, flatten, propertyOf } from './prop-schema.js';

/** Children made by repeating one component over a list. */
export class Repeat {
  constructor(
    readonly componentId: string,
    readonly items: Binding,
  ) {}
}

export interface Problem {
  code: string;
  /** The prop at fault. */
  prop: string;
  message: string;
}

/** A component in the one internal form. */
export interface CheckedComponent {
  definition: AnyComponent;
  schema: PropSchema;
  props: JsonObject;
  checks?: { condition: unknown; message: unknown }[];
  accessibility?: unknown;
  weight?: number;
  problems: Problem[];
  /** A required prop is missing or unusable, so it cannot be drawn. */
  rejected: boolean;
}

const COMMON = /^(id|component|weight|@?(checks|accessibility|catalogId|metadata))$/;
const ACCESSIBILITY: PropSchema = {
  type: 'object',
  properties: { label: { type: 'string' }, description: { type: 'string' }, hidden: { type: 'boolean' } },
};

/** Translates an action: a `Call`, or an event whose parts may be dynamic. */
export function readAction(raw: unknown, dialect: Dialect): Call | JsonObject {
  const { event, functionCall } = isObject(raw) ? raw : ({} as JsonObject);
  const call = readDynamic(functionCall, dialect, true);
  if (call instanceof Call) return call;
  if (!isObject(event) || typeof event.name !== 'string') return invalid('needs event.name or a functionCall');
  if (event.context != null && !isObject(event.context)) invalid('needs an object as its event.context');
  return {
    name: event.name,
    context: readValue(isObject(event.context) ? event.context : {}, dialect, 0, true),
    userMessage: readDynamic(event.userMessage, dialect, true) ?? event.userMessage,
  };
}

function readChildren(raw: unknown, dialect: Dialect): unknown {
  if (Array.isArray(raw) && raw.every((id) => typeof id === 'string')) return raw;
  if (isObject(raw) && typeof raw.componentId === 'string' && typeof raw.path === 'string') {
    return new Repeat(raw.componentId, new Binding(raw.path, dialect));
  }
  return invalid('must be a list of component ids, or { componentId, path }');
}

function readProp(raw: unknown, declared: PropSchema, root: PropSchema, dialect: Dialect): unknown {
  const schema = flatten(declared, root);
  if (schema.a2ui === 'child') return typeof raw === 'string' ? raw : invalid('must be a component id');
  if (schema.a2ui === 'children') return readChildren(raw, dialect);
  if (schema.a2ui === 'action') {
    readAction(raw, dialect);
    return raw;
  }
  const options = schema.anyOf ?? schema.oneOf;
  if (options) {
    const faults: string[] = [];
    for (const option of options) {
      try {
        return readProp(raw, option, root, dialect);
      } catch (error) {
        faults.push(messageOf(error));
      }
    }
    invalid(faults.join(', or '));
  }
  const dynamic = readDynamic(raw, dialect, !allowsType(schema, 'object'));
  if (dynamic) return dynamic;
  const fault = faultOf(raw, schema);
  if (fault) invalid(fault);
  if (Array.isArray(raw)) return raw.map((item) => readProp(item, schema.items ?? {}, root, dialect));
  if (!isObject(raw)) return raw;
  return mapEntries(raw, (value, key) => {
    const property = propertyOf(schema, key);
    if (!property && schema.additionalProperties === false) invalid(`has no property "${key}"`);
    return [literalKey(key, dialect), readProp(value, property ?? {}, root, dialect)];
  });
}

function readChecks(raw: unknown, dialect: Dialect): CheckedComponent['checks'] {
  if (!Array.isArray(raw)) return invalid('must be a list of { condition, message }');
  return raw.map((rule: unknown) => {
    if (!isObject(rule)) return invalid('must be a list of { condition, message }');
    const condition = 'condition' in rule ? rule.condition : rule;
    return {
      condition:
        readDynamic(condition, dialect, true) ?? (isObject(condition) ? invalid('needs a condition') : condition),
      message: readValue(rule.message, dialect),
    };
  });
}

/** Checks one component against its definition, with no DOM. A bad optional prop is listed and left out. */
export function checkComponent(
  raw: JsonObject,
  definition: AnyComponent,
  dialect: Dialect = { version: '1.0', protocol: '1.0' },
): CheckedComponent {
  const schema = propsSchemaOf(definition);
  const checked: CheckedComponent = { definition, schema, props: {}, problems: [], rejected: false };
  for (const [prop, value] of Object.entries(raw)) {
    if (prop === 'id' || prop === 'component') continue;
    const declared = COMMON.test(prop) ? schema.properties?.[prop] : propertyOf(schema, prop);
    try {
      if (declared) {
        checked.props[prop] = readProp(value, declared, schema, dialect);
      } else if (!COMMON.test(prop)) {
        if (dialect.protocol !== '0.8') invalid(`is not a prop of ${definition.name}`);
      } else if (`@${prop}` in raw) invalid(`may not stand beside "@${prop}"`);
      else if (prop === 'weight') checked.weight = typeof value === 'number' ? value : invalid('must be a number');
      else if (prop.endsWith('checks')) checked.checks = readChecks(value, dialect);
      else if (prop.endsWith('accessibility')) checked.accessibility = readProp(value, ACCESSIBILITY, schema, dialect);
    } catch (error) {
      const code = error instanceof KitError ? error.code : 'VALIDATION_FAILED';
      const message = `"${prop}"${code === 'VALIDATION_FAILED' ? '' : ':'} ${messageOf(error)}`;
      checked.problems.push({ code, prop, message });
    }
  }
  for (const prop of schema.required ?? []) {
    if (prop in checked.props || COMMON.test(prop) || 'default' in (schema.properties?.[prop] ?? {})) continue;
    checked.rejected = true;
    if (!(prop in raw)) checked.problems.push({ code: 'VALIDATION_FAILED', prop, message: `"${prop}" is required` });
  }
  return checked;
}
