// The entry `agentic-elements/core`. The main entry re-exports only `core.ts`, so that the engine loads on use there.
export { Engine } from './a2ui/engine.js';
export * from './core.js';
