// Shorthand for the JSON Schemas of the built-in catalogs.
import type { AnyComponent, AnyInlineView } from '../src/a2ui/component.js';
import { type Lazy, lazy } from '../src/lazy.js';

export const string = { type: 'string' };
export const number = { type: 'number' };
export const boolean = { type: 'boolean' };
export const child = { a2ui: 'child' };
export const children = { a2ui: 'children' };

export const listOf = (items: object): object => ({ type: 'array', items });

/** The first value is the default. */
export const oneOf = (...values: string[]): object => ({ type: 'string', enum: values, default: values[0] });

export const object = (required: Record<string, object>, optional?: Record<string, object>): object => ({
  type: 'object',
  properties: { ...required, ...optional },
  required: Object.keys(required),
});

export const component = (
  name: string,
  description: string,
  inline: AnyComponent['inline'],
  required: Record<string, object>,
  optional?: Record<string, object>,
): AnyComponent => ({ name, description, inline, props: object(required, optional) });

/** A view that is fetched when it is first drawn. */
export const onDemand = <M extends Record<N, AnyInlineView>, N extends string>(
  load: () => Promise<M>,
  name: N,
): Lazy<AnyInlineView> => lazy(async () => (await load())[name]);
