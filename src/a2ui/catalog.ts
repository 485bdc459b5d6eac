import { KitError } from '../errors.js';
import { type Lazy, lazy } from '../lazy.js';
import type { AnyComponent, ComponentDefinition, PropsSchema, Role, ValuesOf } from './component.js';

export interface FunctionContext {
  locale: string;
  /** The page's own wording, by label name. */
  labels?: Readonly<Record<string, string | undefined>>;
  /** The surface's protocol. Validators answer with a boolean before 1.0, and with `{ valid, message }` in it. */
  protocol: '0.8' | '0.9' | '1.0';
}

/** What a handler can do to the surface that calls it. */
export interface CallContext extends FunctionContext {
  /** The `<a2ui-surface>`, where there is one. */
  host?: EventTarget;
  surfaceId: string;
  /** Aborts when the surface is deleted. */
  signal: AbortSignal;
  /** Writes to the data model. A relative path starts at the caller's row. Throws if the path is refused. */
  write(path: string, value: unknown): void;
}

export interface FunctionDefinition<S extends PropsSchema = PropsSchema> {
  name: string;
  description?: string;
  /** An object schema. Unknown argument names and missing required ones are refused. Values come unconverted. */
  parameters?: S;
  returnType?: string;
  /** Defaults to `rendererOnly`. */
  allowedCallers?: 'rendererOnly' | 'agentOnly' | 'rendererOrAgent';
  /** Allows it in actions only. */
  requiresUserActivation?: boolean;
  /** A throw is reported. While a promise is pending the value is `undefined`, and `updateComplete` waits. */
  handler(args: ValuesOf<S>, context: CallContext): unknown;
}

export interface CatalogContents {
  components?: readonly AnyComponent[];
  /** `formatString` and `@index` are part of the engine. */
  functions?: readonly FunctionDefinition[];
}

export interface CatalogOptions extends CatalogContents {
  id: string;
  /** Other ids that mean this catalog. */
  aliases?: readonly string[];
  extends?: Catalog;
  /** Fetches further contents on first use. */
  load?: () => Promise<CatalogContents>;
  /** Marks the default catalog, which `registerComponent` adds to. */
  isDefault?: boolean;
}

export interface Catalog extends Readonly<Omit<CatalogOptions, 'load'>> {
  readonly more?: Lazy<CatalogContents>;
}

/** The components of `registerComponent`, by name. */
export const registered = new Map<string, AnyComponent>();
/** Called after each registration, so that surfaces can fill in what was missing. */
export const registryListeners = new Set<() => void>();

function checkName({ name }: { name: string }): void {
  if (typeof name === 'string' && /^[\p{XID_Start}_]\p{XID_Continue}*$/u.test(name) && name !== 'Surface') return;
  throw new KitError('CATALOG_ERROR', `"${name}" is not a usable name. Use letters, digits and _, and not "Surface".`);
}

function checkComponent(component: AnyComponent): void {
  checkName(component);
  if (!component.view && !component.inline) throw new KitError('CATALOG_ERROR', `${component.name} needs a view.`);
}

/** Makes a catalog for the `catalogs` property. Its own entries replace those of the same name that it extends. */
export function defineCatalog({ load, ...catalog }: CatalogOptions): Catalog {
  if (!catalog.id) throw new KitError('CATALOG_ERROR', 'A catalog needs an id.');
  catalog.components?.forEach(checkComponent);
  catalog.functions?.forEach(checkName);
  return { ...catalog, more: load && lazy(load) };
}

/** Types a component's view from its schema. */
export const defineComponent = <const S extends PropsSchema, const R extends Record<string, Role> = {}>(
  component: ComponentDefinition<S, R>,
): AnyComponent => component;

/** Types a function's handler from its schema. */
export const defineFunction = <const S extends PropsSchema>(definition: FunctionDefinition<S>): FunctionDefinition =>
  definition as FunctionDefinition;

/** Adds a component to the default catalog, or replaces the one of that name. Returns the undo function. */
export function registerComponent<const S extends PropsSchema, const R extends Record<string, Role> = {}>(
  component: ComponentDefinition<S, R>,
): () => void {
  checkComponent(component);
  const announce = (): void => registryListeners.forEach((listener) => listener());
  registered.set(component.name, component);
  announce();
  return () => {
    if (registered.get(component.name) !== component) return;
    registered.delete(component.name);
    announce();
  };
}
