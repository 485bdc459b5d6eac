import { basicCatalog } from '../../catalog/basic/index.js';
import type { Catalog } from '../../src/a2ui/catalog.js';

/** The page's catalogs, then the built-in ones. */
export const withBuiltIn = (catalogs?: readonly Catalog[] | null): Catalog[] => [
  ...new Set([...(catalogs ?? []), basicCatalog]),
];
