import { defineCatalog } from '../../src/a2ui/catalog.js';

/** The A2UI catalog that holds `McpApp`, `callMcpTool` and `updateDataModel`. */
export const mcpCatalog = defineCatalog({
  id: 'https://a2ui.org/specification/v1_0/catalogs/mcp/catalog.json',
  load: () => import('./a2ui-component.js'),
});
