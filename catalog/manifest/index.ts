import { type Catalog, defineCatalog } from '../../src/a2ui/catalog.js';
import { KitError } from '../../src/errors.js';
import { basicCatalog } from '../basic/index.js';
import type { Declaration, Manifest, ManifestOptions } from './types.js';

function declarationsIn({ modules }: Manifest): Map<string | undefined, Declaration> {
  if (!Array.isArray(modules)) throw new KitError('CATALOG_ERROR', 'Pass the parsed content of custom-elements.json.');
  const declarations = modules.flatMap((each) => each.declarations ?? []);
  const byTag = new Map(declarations.map((each) => [each.tagName, each]));
  for (const { kind, name, declaration } of modules.flatMap((each) => each.exports ?? [])) {
    const defined =
      kind === 'custom-element-definition' && declarations.find((each) => each.name === declaration?.name);
    if (defined && !byTag.has(name)) byTag.set(name, defined);
  }
  byTag.delete(undefined);
  return byTag;
}

/** Makes a catalog of the listed elements of a `custom-elements.json`. The work is done on first use. */
export function catalogFromManifest(manifest: object, options: ManifestOptions): Catalog {
  const declarations = declarationsIn(manifest ?? {});
  const fail = (why: string): never => {
    throw new KitError('CATALOG_ERROR', `${why} The manifest has ${[...declarations.keys()].join(', ')}.`);
  };
  if (!Array.isArray(options?.elements)) fail('List the tags to expose in "elements".');
  const chosen = options.elements.map((each) => {
    const element = typeof each === 'string' ? { tag: each } : each;
    const tag = String(element.tag).toLowerCase();
    return [{ ...element, tag }, declarations.get(tag) ?? fail(`There is no <${tag}>.`)] as const;
  });
  return defineCatalog({
    id: options.id ?? `manifest:${chosen.map(([{ tag }]) => tag).join()}`,
    extends: options.extends ?? basicCatalog,
    async load() {
      const { componentFrom } = await import('./component.js');
      return { components: await Promise.all(chosen.map((each) => componentFrom(...each))) };
    },
  });
}
