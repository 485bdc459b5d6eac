import { KitError } from '../errors.js';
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

export function invalid(why: string): never {
  throw new KitError('VALIDATION_FAILED', why);
}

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
