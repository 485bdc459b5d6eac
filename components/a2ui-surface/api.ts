export { basicCatalog } from '../../catalog/basic/index.js';
export { defineCatalog, defineComponent, defineFunction, registerComponent } from '../../src/a2ui/catalog.js';
export type { Catalog, FunctionDefinition } from '../../src/a2ui/catalog.js';
export type { ComponentDefinition, ComponentProps, InlineView } from '../../src/a2ui/component.js';
export type { A2uiAction, A2uiError } from '../../src/a2ui/messages.js';
export { A2uiSurface } from './a2ui-surface.js';
