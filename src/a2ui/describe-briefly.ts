// A catalog as TypeScript-like signatures, which models read well and which are far shorter than JSON Schema.
import type { FunctionDefinition } from './catalog.js';
import type { AnyComponent, Role } from './component.js';
import { jsonSchemaOf, propsSchemaOf } from './lookup.js';
import { isObject } from './messages.js';
import { type PropSchema, flatten } from './prop-schema.js';

const ROLES: Record<Role, string> = { child: 'Id', children: 'Ids', action: 'Action', link: 'url', media: 'url' };

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();
const literal = (value: unknown): string => (typeof value === 'string' ? `'${value}'` : JSON.stringify(value));

function rangeOf(schema: PropSchema): string {
  const min = schema.minimum ?? schema.exclusiveMinimum ?? schema.minLength ?? schema.minItems;
  const max = schema.maximum ?? schema.exclusiveMaximum ?? schema.maxLength ?? schema.maxItems;
  // zod bounds every integer by the safe range, which says nothing.
  const [low, high] = [min, max].map((bound) => (Math.abs(bound ?? Infinity) < Number.MAX_SAFE_INTEGER ? bound : ''));
  return (low === '' && high === '' ? '' : `(${low}..${high})`) + (schema.pattern ? `(/${schema.pattern}/)` : '');
}

/** `within` holds the references being spelled out, so that a recursive schema ends. */
function typeOf(declared: PropSchema, root: PropSchema, within: unknown[]): string {
  if (!isObject(declared as unknown) || (declared.$ref && within.includes(declared.$ref))) return 'any';
  const inner = (schema: PropSchema): string => typeOf(schema, root, [...within, declared.$ref]);
  const schema = flatten(declared, root);
  if (schema.a2ui) return ROLES[schema.a2ui];
  const choices = 'const' in schema ? [schema.const] : schema.enum;
  if (choices) return choices.map(literal).join('|');
  const options = schema.anyOf ?? schema.oneOf;
  if (options) return options.map(inner).join('|');
  if (schema.properties) return `{${fieldsOf(schema, root, [...within, declared.$ref])}}`;
  if (schema.type === 'array') return `[${inner(schema.items ?? {})}]${rangeOf(schema)}`;
  return [schema.type ?? 'any'].flat().join('|') + rangeOf(schema);
}

function fieldsOf({ properties = {}, required = [] }: PropSchema, root: PropSchema, within: unknown[] = []): string {
  const fields = Object.entries(properties).map(([name, schema]) => {
    const type = typeOf(schema, root, within);
    const isNeeded = required.includes(name) && schema.default === undefined;
    const usual =
      schema.default === undefined || schema.default === schema.enum?.[0] ? '' : `=${literal(schema.default)}`;
    const note = schema.description ? ` /*${oneLine(schema.description)}*/` : '';
    return `${name}${isNeeded ? '' : '?'}${type === 'any' ? '' : `:${type}`}${usual}${note}`;
  });
  return fields.join(', ');
}

/** One line, such as `Badge{text:string, tone?:'neutral'|'info'} A short status.` */
export function componentSignature(component: AnyComponent): string {
  const schema = propsSchemaOf(component);
  const { name, description = schema.description ?? '', allowedParents, allowedChildren } = component;
  const parents = allowedParents ? `Only inside ${allowedParents.join('|')}.` : '';
  const children = allowedChildren ? `Holds only ${allowedChildren.join('|')}.` : '';
  return oneLine(`${name}{${fieldsOf(schema, schema)}} ${description} ${parents} ${children}`);
}

export function functionSignature({ name, parameters, description }: FunctionDefinition): string {
  const schema = jsonSchemaOf(parameters);
  return `${name}(${fieldsOf(flatten(schema, schema), schema)})${description ? ` /*${oneLine(description)}*/` : ''}`;
}
