import type { JsonPatchOperation } from '@ag-ui/core';
import type { Catalog } from '../a2ui/catalog.js';
import { checkComponent } from '../a2ui/check-component.js';
import { CatalogSet } from '../a2ui/lookup.js';
import { KitError } from '../errors.js';
import { isObject, type JsonObject, plain } from '../json/values.js';
import type { AgentEvent } from './agent.js';
import type { SurfaceComponent } from './surface-types.js';

export interface SurfaceWriterOptions<C extends Catalog> {
  surfaceId: string;
  /** The page must have a catalog with the same id. */
  catalog: C;
}

/** Each method gives the event to send. An async generator can `yield` it without `await`. */
export interface SurfaceWriter<Component> {
  /** Creates the surface. Leave it out to go on with one that an earlier run created. */
  start(dataModel?: Record<string, unknown>): Promise<AgentEvent>;
  /** Adds components, or replaces those of the same id. Rejects with every problem if one does not fit the catalog. */
  components(components: readonly Component[]): Promise<AgentEvent>;
  /** Writes at a JSON Pointer. `null` deletes. */
  data(path: string, value: unknown): Promise<AgentEvent>;
  finish(): Promise<AgentEvent>;
  fail(): Promise<AgentEvent>;
  delete(): Promise<AgentEvent>;
}

const VERSION = '1.0';

function problemsOf(component: JsonObject, catalogs: CatalogSet): string[] {
  const { components } = catalogs.withId();
  const definition = components.get(component.component as string);
  if (definition) return checkComponent(component, definition).problems.map(({ message }) => message);
  return [
    `${JSON.stringify(component.component)} is not in the catalog, which has ${[...components.keys()].join(', ')}`,
  ];
}

/** Streams an A2UI surface as a `generative-ui-surface` activity: one snapshot, then patches that only append. */
export function createSurfaceWriter<const C extends Catalog>({
  surfaceId,
  catalog,
}: SurfaceWriterOptions<C>): SurfaceWriter<SurfaceComponent<C>> {
  if (!surfaceId || !catalog?.id)
    throw new KitError('INVALID_OPTION', 'createSurfaceWriter needs a surfaceId and a catalog.');
  const activity = { messageId: `genui:${surfaceId}`, activityType: 'generative-ui-surface' };
  const invalid = (problem: string): KitError =>
    new KitError('VALIDATION_FAILED', `Surface "${surfaceId}": ${problem}`);
  const delta = (change: JsonPatchOperation): AgentEvent => ({ type: 'ACTIVITY_DELTA', ...activity, patch: [change] });
  const append = (operation: JsonObject): AgentEvent =>
    delta({ op: 'add', path: '/operations/-', value: { version: VERSION, ...operation } });
  const setStatus = (value: string): AgentEvent => delta({ op: 'replace', path: '/status', value });
  const catalogs = new CatalogSet([catalog]);
  let needsRoot = false;

  return {
    async start(dataModel) {
      if (dataModel !== undefined && !isObject(dataModel)) throw invalid('the data model must be an object.');
      needsRoot = true;
      const catalogId = catalog.id;
      const createSurface = { surfaceId, catalogId, ...(dataModel && { dataModel: plain(dataModel) }) };
      const operations = [{ version: VERSION, createSurface }];
      const content = { surfaceId, target: 'chat', catalogId, operations, status: 'streaming', rejected: [] };
      return { type: 'ACTIVITY_SNAPSHOT', ...activity, content };
    },

    async components(list) {
      const components: unknown = plain(list);
      if (!Array.isArray(components) || !components.length) throw invalid('give a list of one or more components.');
      await catalogs.load();
      const ids = new Set<string>();
      const problems: string[] = [];
      for (const [at, component] of components.entries()) {
        const id: unknown = component?.id;
        if (typeof id !== 'string' || !id) throw invalid(`component ${at} of the list has no id.`);
        if (ids.has(id)) throw invalid(`the id "${id}" is in the list twice.`);
        ids.add(id);
        for (const problem of problemsOf(component, catalogs)) problems.push(`component "${id}": ${problem}`);
      }
      if (problems.length) throw invalid(problems.join('\n'));
      needsRoot &&= !ids.has('root');
      return append({ updateComponents: { surfaceId, components } });
    },

    async data(path, value) {
      if (!/^(\/|$)/.test(path)) throw invalid(`the path "${path}" must start with "/".`);
      if (value === undefined) throw invalid(`there is no value for "${path}". Use null to delete it.`);
      return append({ updateDataModel: { surfaceId, path: path || '/', value: plain(value) } });
    },

    async finish() {
      if (needsRoot) throw invalid('no component has the id "root", so nothing would show.');
      return setStatus('ready');
    },

    fail: async () => setStatus('error'),
    delete: async () => append({ deleteSurface: { surfaceId } }),
  };
}
