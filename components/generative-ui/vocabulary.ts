import { type Catalog, type FunctionDefinition, registered } from '../../src/a2ui/catalog.js';
import type { AnyComponent } from '../../src/a2ui/component.js';
import { CatalogSet } from '../../src/a2ui/lookup.js';
import { withBuiltIn } from '../a2ui-surface/catalogs.js';

/** Reads the page's catalogs and its `generative-ui` attribute as they are now. */
export type Setup = () => { catalogs?: readonly Catalog[]; subset: unknown };

export interface Offered {
  definition: AnyComponent;
  /** Set if it is not in the default catalog. */
  catalogId?: string;
}

/** What the model may draw with. */
export interface Vocabulary {
  components: Map<string, Offered>;
  functions: Map<string, FunctionDefinition>;
  /** What is wrong with the attribute. */
  complaint?: string;
}

const latest = new WeakMap<Setup, { sources: unknown[]; vocabulary: Promise<Vocabulary> }>();

/** The one of `words` that `word` is, in any letter case. Nothing if there are none or several. */
export function sameWord(word: string, words: Iterable<unknown>): string | undefined {
  const matches = [...new Set(words)].filter((each) => String(each).toLowerCase() === word.toLowerCase());
  return matches.includes(word) ? word : matches.length === 1 ? String(matches[0]) : undefined;
}

function namesIn(subset: unknown): string[] {
  const text = typeof subset === 'string' || Array.isArray(subset) ? String(subset) : '';
  // Frameworks write a boolean attribute in these ways too.
  return /^(true|generative-ui)$/i.test(text) ? [] : (text.match(/[^\s,]+/g) ?? []);
}

async function gather(catalogs: Catalog[], names: string[]): Promise<Vocabulary> {
  const set = new CatalogSet(catalogs);
  await set.load(catalogs.map(({ id }) => id));
  const components = new Map<string, Offered>();
  catalogs.forEach(({ id }, at) => {
    for (const [name, definition] of set.withId(id).components) {
      if (!components.has(name)) components.set(name, { definition, catalogId: at ? id : undefined });
    }
  });
  const all = [...components.keys()];
  const unknown = names.filter((name) => !sameWord(name, all));
  // It runs script that the model writes, so the page must ask for it by name.
  if (!names.length) components.delete('McpApp');
  if (names.length) for (const name of all) if (!sameWord(name, names)) components.delete(name);
  const complaint = unknown.length ? `generative-ui lists ${unknown.join(', ')}. Use any of ${all.join(', ')}.` : '';
  return { components, functions: set.withId().functions, complaint };
}

/** The promise keeps its identity until a catalog, a registration or the subset changes. */
export function vocabularyOf(setup: Setup): Promise<Vocabulary> {
  const { catalogs, subset } = setup();
  const all = withBuiltIn(catalogs);
  const names = namesIn(subset);
  const sources = [...all, ...registered.values(), ...names];
  const known = latest.get(setup);
  if (known?.sources.length === sources.length && known.sources.every((each, at) => each === sources[at])) {
    return known.vocabulary;
  }
  const vocabulary = gather(all, names);
  latest.set(setup, { sources, vocabulary });
  vocabulary.catch(() => latest.delete(setup));
  return vocabulary;
}
