// What a renderer tells an agent about itself.
import type { AnyComponent, Role } from './component.js';
import { copyOf } from './data-model.js';
import { mapEntries } from './expression.js';
import { type CatalogSet, jsonSchemaOf, propsSchemaOf } from './lookup.js';
import { type JsonObject, isObject } from './messages.js';
import type { Surface } from './surface.js';

const ROLES: Record<Role, JsonObject> = {
  child: { type: 'string', description: 'A component id' },
  children: { description: 'A list of component ids, or {componentId, path} to repeat one over a list' },
  action: { type: 'object', description: '{event: {name, context}}' },
  link: { type: 'string' },
  media: { type: 'string' },
};

/** Plain JSON Schema, with each role spelled out. */
function withoutRoles(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(withoutRoles);
  if (!isObject(schema)) return schema;
  if (typeof schema.a2ui !== 'string') return mapEntries(schema, (value, key) => [key, withoutRoles(value)]);
  return { ...ROLES[schema.a2ui as Role], ...(schema.description ? { description: schema.description } : {}) };
}

/** The JSON Schema of each component's props, by name. */
export function describeComponents(components: Iterable<AnyComponent>): JsonObject {
  const entries = Array.from(components, (each) => [
    each.name,
    withoutRoles({ type: 'object', description: each.description, ...propsSchemaOf(each) }),
  ]);
  return Object.fromEntries(entries) as JsonObject;
}

/** The capabilities metadata of a version. Ask for inline catalogs only if the agent accepts them. */
export async function capabilitiesOf(set: CatalogSet, version: string, inline = false): Promise<JsonObject> {
  const isCurrent = version.endsWith('1.0');
  const capabilities: JsonObject = {
    supportedCatalogIds: set.catalogs.flatMap(({ id, aliases = [] }) => [id, ...aliases]),
  };
  if (inline) {
    const ids = set.catalogs.map(({ id }) => id);
    await set.load(ids);
    capabilities.inlineCatalogs = ids.map((catalogId) => {
      const { components, functions } = set.withId(catalogId);
      const list = Array.from(functions.values(), ({ name, description, returnType = 'any', ...each }) => ({
        name,
        description,
        returnType,
        parameters: jsonSchemaOf(each.parameters),
        ...(isCurrent && { allowedCallers: each.allowedCallers, requiresUserActivation: each.requiresUserActivation }),
      }));
      return {
        catalogId,
        components: describeComponents(components.values()),
        functions: isCurrent ? Object.fromEntries(list.map(({ name, ...rest }) => [name, rest])) : list,
      };
    });
  }
  return { [isCurrent ? 'a2uiRendererCapabilities' : 'a2uiClientCapabilities']: { [version]: capabilities } };
}

/** The metadata that carries the models of the surfaces that asked for it. */
export function dataModelsOf(surfaces: Iterable<Surface>, version: string): JsonObject {
  const models = [...surfaces].filter((each) => each.sendDataModel).map(({ id, data }) => [id, copyOf(data.value)]);
  const key = version.endsWith('1.0') ? 'a2uiRendererDataModel' : 'a2uiClientDataModel';
  return models.length ? { [key]: { version, surfaces: Object.fromEntries(models) as JsonObject } } : {};
}
