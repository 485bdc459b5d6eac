import type { Catalog } from '../a2ui/catalog.js';
import type { AnyComponent } from '../a2ui/component.js';
import { isObject, type JsonObject } from '../json/values.js';
import { check, type Schema, toJsonSchema } from '../schema.js';

/** A catalog, or an object with the same fields whose components need no views. */
export interface SurfaceCatalog extends Pick<Catalog, 'id' | 'more'> {
  readonly components?: readonly Pick<AnyComponent, 'name' | 'props' | 'roles'>[];
  readonly extends?: SurfaceCatalog;
}

type Definition = NonNullable<SurfaceCatalog['components']>[number];

const COMMON_KEYS = new Set(['id', 'component', 'weight', '@checks', '@accessibility', '@metadata']);
const BINDING = { type: 'object', anyOf: [{ required: ['@path'] }, { required: ['@call'] }] };
const STRING = { type: 'string' };
const ROLE_BY_REF: Record<string, string> = {
  ComponentId: 'child',
  Child: 'child',
  ChildList: 'children',
  Action: 'action',
};
const ROLE_SCHEMAS: Record<string, JsonObject> = {
  child: STRING,
  children: { type: ['array', 'object'], items: STRING, required: ['componentId', 'path'] },
  action: {
    type: 'object',
    properties: { event: { type: 'object', properties: { name: STRING }, required: ['name'] } },
    if: { required: ['functionCall'] },
    else: { required: ['event'] },
  },
};

const mapValues = (object: JsonObject, map: (value: unknown) => unknown): JsonObject =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value)]));

function withWireParts(schema: JsonObject): JsonObject {
  const copy = { ...schema };
  for (const key of ['properties', '$defs', 'definitions']) {
    if (isObject(copy[key])) copy[key] = mapValues(copy[key], toWireSchema);
  }
  for (const key of ['items', 'additionalProperties', 'anyOf', 'oneOf', 'allOf']) {
    if (key in copy) copy[key] = Array.isArray(copy[key]) ? copy[key].map(toWireSchema) : toWireSchema(copy[key]);
  }
  return copy;
}

/** A catalog's schema describes resolved values. On the wire each may be a binding, and a role has its own form. */
function toWireSchema(schema: unknown): unknown {
  if (!isObject(schema)) return schema;
  const ref = typeof schema.$ref === 'string' ? schema.$ref : '#';
  const role = ROLE_SCHEMAS[(schema.a2ui ?? ROLE_BY_REF[ref.split('/').at(-1)!]) as string];
  return role ?? (ref.startsWith('#') ? { if: BINDING, else: withWireParts(schema) } : true);
}

async function propsSchema({ props = { properties: {} }, roles = {} }: Definition): Promise<JsonObject> {
  const schema = await toJsonSchema(props as Schema);
  const properties = { ...(schema.properties as JsonObject), ...mapValues(roles, (a2ui) => ({ a2ui })) };
  return withWireParts({ ...schema, properties });
}

async function definitionsOf(catalog: SurfaceCatalog): Promise<Definition[]> {
  const inherited = catalog.extends ? await definitionsOf(catalog.extends) : [];
  return [...inherited, ...((await catalog.more?.load())?.components ?? []), ...(catalog.components ?? [])];
}

/** Returns a function that lists what is wrong with one component. Stricter than a surface, which draws what it can. */
export async function componentChecker(catalog: SurfaceCatalog): Promise<(component: JsonObject) => Promise<string[]>> {
  const definitions = new Map((await definitionsOf(catalog)).map((definition) => [definition.name, definition]));
  const schemas = new Map<Definition, JsonObject>();
  return async (component) => {
    const definition = definitions.get(component.component as string);
    if (!definition) {
      return [
        `${JSON.stringify(component.component)} is not in the catalog, which has ${[...definitions.keys()].join(', ')}.`,
      ];
    }
    const schema = schemas.get(definition) ?? (await propsSchema(definition));
    schemas.set(definition, schema);

    const props = Object.entries(component).filter(([key]) => !COMMON_KEYS.has(key));
    const known = Object.keys(schema.properties as JsonObject);
    const unknown = schema.additionalProperties ? [] : props.filter(([key]) => !known.includes(key));
    const { problems = [] } = await check(schema, Object.fromEntries(props));
    return [
      ...unknown.map(([key]) => `"${key}" is not a prop of ${definition.name}, which has ${known.join(', ')}.`),
      // That line only says that something below the binding test failed.
      ...problems.filter((problem) => !problem.includes('"else" schema')),
    ];
  };
}
