import type { Catalog } from '../../src/a2ui/catalog.js';
import type { JsonObject } from '../../src/json/values.js';

export interface ManifestElement {
  tag: string;
  /** The component's name. `wa-rating` is `WaRating` unless this says otherwise. */
  name?: string;
  description?: string;
  /** The props, slots and actions to offer. The default is all the safe ones. */
  only?: readonly string[];
  /** JSON Schemas for properties that the manifest cannot describe. The page vouches for these. */
  props?: Record<string, JsonObject>;
  /** Events that the manifest does not list. */
  events?: readonly string[];
  /** Draws this basic component with the element. The agent goes on using the basic props. */
  replaces?: 'Button' | 'TextField';
  /** Further properties for the element, from the component's props. */
  map?(props: JsonObject): JsonObject;
}

export interface ManifestOptions {
  /** The elements to expose: a tag, or a tag with settings. The page loads their code. */
  elements: readonly (string | ManifestElement)[];
  id?: string;
  /** The default is the basic catalog. */
  extends?: Catalog;
}

export interface Documented {
  name: string;
  summary?: string;
  description?: string;
  deprecated?: boolean | string;
}

export interface Member extends Documented {
  kind?: string;
  type?: { text?: string };
  /** An alias spelled out, as some analyzer plugins write it. */
  parsedType?: { text?: string };
  expandedType?: { text?: string };
  default?: string;
  privacy?: string;
  static?: boolean;
  readonly?: boolean;
  inheritedFrom?: object;
  attribute?: string;
  fieldName?: string;
}

/** The part of a custom elements manifest that is read here. */
export interface Declaration extends Documented {
  tagName?: string;
  members?: Member[];
  attributes?: Member[];
  slots?: Documented[];
  events?: Documented[];
}

export interface Manifest {
  modules?: {
    declarations?: Declaration[];
    exports?: { kind: string; name: string; declaration?: { name: string } }[];
  }[];
}
