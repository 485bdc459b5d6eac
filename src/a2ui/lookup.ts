import { KitError } from '../errors.js';
import { lazy } from '../lazy.js';
import type { Schema } from '../schema.js';
import { type Catalog, type CatalogContents, type FunctionDefinition, registered } from './catalog.js';
import type { AnyComponent, PropsSchema } from './component.js';
import { type PropSchema, flatten } from './prop-schema.js';

const converter = lazy(() => import('../schema.js'));
const converted = new WeakMap<PropsSchema, PropSchema>();
const propsSchemas = new WeakMap<AnyComponent, PropSchema>();

/** The JSON Schema of a schema in a loaded catalog. */
export function jsonSchemaOf(schema: PropsSchema = {}): PropSchema {
  return '~standard' in schema ? (converted.get(schema) ?? {}) : schema;
}

/** The flat JSON Schema of a component's props, with its `roles` written in. */
export function propsSchemaOf(definition: AnyComponent): PropSchema {
  let schema = propsSchemas.get(definition);
  if (!schema) {
    const declared = jsonSchemaOf(definition.props);
    const flat = flatten(declared, declared);
    const properties = { ...flat.properties };
    for (const [name, role] of Object.entries(definition.roles ?? {})) {
      properties[name] = { ...properties[name], a2ui: role };
    }
    // Schemas in A2UI's own style list these two as well.
    delete properties.id;
    delete properties.component;
    const isOpen = definition.props && !flat.properties;
    propsSchemas.set(definition, (schema = { ...(isOpen && { additionalProperties: true }), ...flat, properties }));
  }
  return schema;
}

interface Contents {
  components: Map<string, AnyComponent>;
  functions: Map<string, FunctionDefinition>;
}

/** A catalog after all that it extends. */
const lineOf = (catalog: Catalog): Catalog[] => [...(catalog.extends ? lineOf(catalog.extends) : []), catalog];

/** The catalogs that surfaces can name. The first is the default, and an earlier one wins an id. */
export class CatalogSet {
  private readonly contents = new Map<Catalog, Contents>();
  private readonly all: Catalog[];

  constructor(readonly catalogs: readonly Catalog[]) {
    this.all = catalogs.flatMap((catalog) => lineOf(catalog).reverse());
  }

  /** Fetches the catalogs that have these ids, or the default one. Gives a promise only if there is work to wait for. */
  load(ids: Iterable<string | undefined> = [undefined]): Promise<unknown> | undefined {
    const missing = Array.from(ids, (id) => this.find(id) ?? [])
      .flat()
      .filter((catalog) => !this.contents.has(catalog));
    const waiting = missing.flatMap((catalog) => this.prepare(catalog) ?? []);
    return waiting.length ? Promise.all(waiting) : undefined;
  }

  /** What a loaded catalog holds, with all that it extends and all that was registered. */
  withId(id?: string): Contents {
    const catalog = this.find(id);
    const contents = catalog && this.contents.get(catalog);
    if (contents) return contents;
    const known = this.catalogs.map((each) => each.id).join(', ');
    const why = catalog ? 'did not load' : `is not one of ${known}`;
    throw new KitError('CATALOG_NOT_FOUND', `The catalog "${id ?? catalog?.id}" ${why}.`);
  }

  componentNamed(catalogId: string | undefined, name: string): AnyComponent {
    const component = this.withId(catalogId).components.get(name);
    if (!component) throw new KitError('UNKNOWN_COMPONENT_TYPE', `Its catalog has no component "${name}".`);
    return component;
  }

  functionNamed(catalogId: string | undefined, name: string): FunctionDefinition | undefined {
    return this.withId(catalogId).functions.get(name);
  }

  private find(id: string | undefined): Catalog | undefined {
    return this.all.find((catalog) => id === undefined || catalog.id === id || catalog.aliases?.includes(id));
  }

  private prepare(catalog: Catalog): Promise<unknown> | undefined {
    const line = lineOf(catalog);
    const unfetched = line.flatMap(({ more }) => (more && !more.value ? more.load() : []));
    if (unfetched.length) return Promise.all(unfetched).then(() => this.prepare(catalog));
    const layers = line.flatMap((each): CatalogContents[] => [
      each.more?.value ?? {},
      each,
      { components: each.isDefault ? [...registered.values()] : [] },
    ]);
    const components = layers.flatMap((layer) => layer.components ?? []);
    const functions = layers.flatMap((layer) => layer.functions ?? []);
    const unconverted = [...components.map(({ props }) => props), ...functions.map(({ parameters }) => parameters)]
      .filter((schema) => schema !== undefined)
      .filter((schema) => '~standard' in schema && !converted.has(schema));
    if (unconverted.length) return Promise.all(unconverted.map(convert)).then(() => this.prepare(catalog));
    this.contents.set(catalog, {
      components: new Map(components.map((each) => [each.name, each])),
      functions: new Map(functions.map((each) => [each.name, each])),
    });
    return undefined;
  }
}

async function convert(schema: PropsSchema): Promise<void> {
  const { toJsonSchema } = await converter.load();
  // One schema that cannot describe itself must not take its whole catalog down. It then declares no props.
  converted.set(schema, (await toJsonSchema(schema as Schema).catch(console.error)) ?? {});
}
