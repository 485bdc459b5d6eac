import { type JsonObject, plain } from '../json/values.js';

export { type JsonObject, isObject } from '../json/values.js';

/** A copy of input that has to wait, since its owner may go on changing it. What JSON cannot hold is refused later. */
export function detached(input: unknown): unknown {
  try {
    return input instanceof Error ? input : plain(input);
  } catch {
    return input;
  }
}

/**
 * What the v0.8 translator makes of one message: operations in v0.9 spelling, without `version`.
 *
 * The engine creates the surface on its first operation, repeats templates over maps too, reads `/name` inside a
 * template as relative to the item, and answers with `userAction`.
 */
export type V08Operation =
  | { updateComponents: { surfaceId: string; components: JsonObject[] } }
  /** With `seed`, the value is written only where the model has none yet. */
  | { updateDataModel: { surfaceId: string; path?: string; value: unknown; seed?: boolean } }
  | { beginRendering: { surfaceId: string; root: string; catalogId?: string; theme?: JsonObject } }
  | { deleteSurface: { surfaceId: string } };

/** The export `translate` of `v08.ts`. It keeps no state, and throws for a message that it cannot read. */
export type V08Translator = (message: JsonObject) => V08Operation[];

export interface A2uiAction {
  name: string;
  surfaceId: string;
  sourceComponentId: string;
  timestamp: string;
  context: JsonObject;
  userMessage?: string;
}

export interface A2uiError {
  code: string;
  /** Names the surface, the component and the cause. */
  message: string;
  surfaceId?: string;
  componentId?: string;
  /** Where in the operation the fault lies. */
  path?: string;
}
