import { type Catalog, defineCatalog } from '../../src/a2ui/catalog.js';
import type { components } from './contents.js';

const specification = (path: string): string => `https://a2ui.org/specification/${path}.json`;

/** The default catalog, for every protocol version. Its ids are names and are never fetched. */
export const basicCatalog: Catalog & { readonly described?: typeof components } = defineCatalog({
  id: specification('v1_0/catalogs/basic/catalog'),
  aliases: [
    'v0_9/catalogs/basic/catalog',
    'v0_9/basic_catalog',
    'v0_9_1/catalogs/basic/catalog',
    'v0_9/standard_catalog',
    'v0_9/catalogs/minimal/catalog',
    'v0_9/catalogs/minimal/minimal_catalog',
    'v0_8/standard_catalog_definition',
  ].map(specification),
  isDefault: true,
  load: () => import('./contents.js'),
});
