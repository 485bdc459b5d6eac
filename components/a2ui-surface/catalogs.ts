import { basicCatalog } from '../../catalog/basic/index.js';
import type { Catalog } from '../../src/a2ui/catalog.js';
import { mcpCatalog } from '../mcp-app-frame/catalog.js';

const mcpWithBasic: Catalog = { ...mcpCatalog, extends: basicCatalog };

/** The page's catalogs, then the built-in ones. */
export const withBuiltIn = (catalogs?: readonly Catalog[] | null): Catalog[] => [
  ...new Set([...(catalogs ?? []), basicCatalog, mcpWithBasic]),
];
