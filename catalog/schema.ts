// Shorthand for the JSON Schemas of the built-in catalogs.
import type { AnyComponent, AnyInlineView } from '../src/a2ui/component.js';
import { type Lazy, lazy } from '../src/lazy.js';

export const string = { type: 'string' } as const;
export const number = { type: 'number' } as const;
export const boolean = { type: 'boolean' } as const;
export const child = { a2ui: 'child' } as const;
export const children = { a2ui: 'children' } as const;

export const listOf = <const I extends object>(items: I): { type: 'array'; items: I } => ({ type: 'array', items });

/** The first value is the default. */
export const oneOf = <V extends string>(...values: V[]): { type: 'string'; enum: V[]; default?: V } => ({
  type: 'string',
  enum: values,
  default: values[0],
});

// The types keep each name, so that `createSurfaceWriter` can type components from them.
type Fields = Record<string, object>;
type ObjectSchema<R, O> = { type: 'object'; properties: R & NoInfer<O>; required: (keyof R)[] };

export const object = <const R extends Fields, const O extends Fields = {}>(
  required: R,
  optional?: O,
): ObjectSchema<R, O> => ({
  type: 'object',
  properties: { ...required, ...optional! },
  required: Object.keys(required),
});

export const component = <N extends string, const R extends Fields, const O extends Fields = {}>(
  name: N,
  description: string,
  inline: AnyComponent['inline'],
  required: R,
  optional?: O,
): Pick<AnyComponent, 'description' | 'inline'> & { name: N; props: ObjectSchema<R, O> } => ({
  name,
  description,
  inline,
  props: object(required, optional),
});

/** A view that is fetched when it is first drawn. */
export const onDemand = <M extends Record<N, AnyInlineView>, N extends string>(
  load: () => Promise<M>,
  name: N,
): Lazy<AnyInlineView> => lazy(async () => (await load())[name]);
