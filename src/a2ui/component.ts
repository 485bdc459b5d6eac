import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { CSSResult } from 'lit';
import type { Lazy } from '../lazy.js';
import type { View } from '../view.js';

/** A JSON Schema, or a Standard Schema such as zod's. */
export type PropsSchema = StandardSchemaV1 | object;

/**
 * What a prop is, when it is more than a value. A schema says so at any depth with the keyword `a2ui`
 * (`{ a2ui: 'child' }`, or `.meta({ a2ui: 'child' })` in zod), or with a `$ref` to A2UI's `ComponentId`, `Child`,
 * `ChildList` or `Action`. A definition's `roles` says so for top-level props.
 *
 * A `link` or `media` prop is an address. One that the URL policy forbids is reported and withheld. A page's own view
 * gets a `media` address only once its host is allowed; an inline view asks the reader itself.
 */
export type Role = 'child' | 'children' | 'action' | 'link' | 'media';

/** Sends the component's event or runs its function. `extra` is added to an event's context. */
export type Action = (extra?: Record<string, unknown>) => void;

export interface Check {
  message: string;
  severity: 'error' | 'warning' | 'info';
}

export interface Accessibility {
  label?: string;
  description?: string;
  live?: 'off' | 'polite' | 'assertive';
  hidden?: boolean;
}

/** What every view can know about the instance that it draws. */
export interface Instance {
  /** Unique in the page, for element ids and radio names. */
  readonly id: string;
  readonly componentId: string;
  readonly surfaceId: string;
  readonly locale: string;
  /** The page's own wording, by label name. */
  readonly labels: Readonly<Record<string, string | undefined>> | undefined;
  /** The `media-hosts` attribute, as written. */
  readonly mediaHosts: string | undefined;
  /** The checks that fail now. Only those with the severity `error` make the component invalid. */
  readonly checks: readonly Check[];
  readonly accessibility: Accessibility;
  readonly weight: number | undefined;
  /** Writes to the path that a top-level prop is bound to. An unbound prop keeps the value for this instance. */
  set(prop: string, value: unknown): void;
  /** Fires `a2ui-error` for this component. */
  report(error: unknown): void;
  /** Holds the surface's `updateComplete` until `work` settles, and reports it if it fails. */
  waitFor(work: Promise<unknown>): void;
}

/** Names one child of an inline view. Hand it to `place`. */
export type ChildRef = string;

export interface PlaceOptions {
  /** For a flex column: a guess in pixels. A long list is then drawn only near the viewport. */
  rowHeight?: number;
  /** Makes an element, such as an `<li>`, to go round each child. */
  wrap?: () => HTMLElement;
}

export interface InlineContext extends Instance {
  /** The `<a2ui-surface>`. */
  readonly host: HTMLElement;
  /** Sends an event whose name is chosen at run time. `context` is plain data. */
  dispatch(name: string, context?: Record<string, unknown>): void;
  /** Calls `listener` with the data at a path, now and on each change. Returns the undo function. */
  watch(path: string, listener: (value: unknown) => void): () => void;
  /** Writes to the data model. Throws if the path is refused. */
  write(path: string, value: unknown): void;
  /** Runs a catalog function, unless it needs the user's action. `args` is plain data. */
  call(name: string, args?: Record<string, unknown>, catalogId?: string): Promise<unknown>;
  /**
   * Draws children in `container`, whose content the renderer then owns. Call it again with the new children: those
   * that stay are not touched. A child that has not arrived is a comment node. `place(container, [])` releases it.
   */
  place(container: HTMLElement, children: ChildRef | readonly ChildRef[] | undefined, options?: PlaceOptions): void;
}

export interface InlineInstance<P> {
  element: HTMLElement | SVGElement;
  /** Takes the accessibility label and description. Defaults to `element`; `null` leaves them to the view. */
  control?: Element | null;
  /**
   * Runs once after `create`, then whenever a prop, a check, the accessibility, the locale, the labels or the media
   * hosts change. A prop that did not change keeps its identity in `previous`.
   */
  update(props: P, previous: Partial<P>): void;
  destroy?(): void;
}

/**
 * Plain DOM in the surface's shadow root, with no wrapper. The renderer applies `weight` and `accessibility`.
 * Props arrive resolved and converted to the schema's type, with its defaults. Missing data is `undefined`.
 * A `child` is a `ChildRef`, `children` a `ChildRef[]` and an `action` an `Action`.
 */
export interface InlineView<P = Record<string, unknown>> {
  /** Adopted once by each root that shows this view. */
  styles?: CSSResult | readonly CSSResult[];
  create(context: InlineContext): InlineInstance<P>;
}

interface JsonTypes {
  string: string;
  number: number;
  integer: number;
  boolean: boolean;
  object: Record<string, unknown>;
}

interface RoleTypes {
  child: HTMLElement;
  children: HTMLElement[];
  action: Action;
  link: string;
  media: string;
}

type JsonValueOf<S> = S extends { a2ui: infer R extends Role }
  ? RoleTypes[R]
  : S extends { enum: readonly (infer E)[] }
    ? E
    : S extends { properties: infer P }
      ? { -readonly [K in keyof P]?: JsonValueOf<P[K]> }
      : S extends { type: 'array'; items?: infer I }
        ? JsonValueOf<I>[]
        : S extends { type: infer T extends keyof JsonTypes }
          ? JsonTypes[T]
          : unknown;

/** The value that a schema describes. Any part may be missing, since data can arrive after its component. */
export type ValuesOf<S> = S extends StandardSchemaV1
  ? Partial<StandardSchemaV1.InferOutput<S>>
  : S extends { properties: object }
    ? JsonValueOf<S>
    : Record<string, unknown>;

type Roles = Readonly<Record<string, Role>>;
type Setters<V> = { [K in keyof V & string as `set${Capitalize<K>}`]: (value: NonNullable<V[K]>) => void };

/** What a page's own view receives. Every value prop `x` comes with a setter `setX`. */
export type ComponentProps<S = object, R extends Roles = {}> = Omit<ValuesOf<S>, keyof R> & {
  [K in keyof R]?: RoleTypes[R[K]];
} & Setters<Omit<ValuesOf<S>, keyof R>> & { a2ui: Instance };

export interface ComponentDefinition<S extends PropsSchema = PropsSchema, R extends Roles = Roles> {
  name: string;
  /** Tells the model when to use it. */
  description?: string;
  /** An object schema of the plain values. Each may also arrive as a binding or a call. */
  props?: S;
  roles?: R;
  /** The page's own view, in the light DOM. */
  view?: View<ComponentProps<S, R>> | Lazy<View<ComponentProps<S, R>>>;
  /** In place of `view`: plain DOM in the surface's shadow root. */
  inline?: AnyInlineView | Lazy<AnyInlineView>;
  /** Component names. `Surface` stands above the root. */
  allowedParents?: readonly string[];
  allowedChildren?: readonly string[];
}

// oxlint-disable typescript/no-explicit-any -- a catalog holds views of many prop types
export type AnyInlineView = InlineView<any>;
export type AnyComponent = Omit<ComponentDefinition, 'view'> & { view?: View<any> | Lazy<View<any>> };
