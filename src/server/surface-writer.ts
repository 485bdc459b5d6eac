import type { JsonPatchOperation } from '@ag-ui/core';
import type { Catalog } from '../a2ui/catalog.js';
import { checkComponent } from '../a2ui/check-component.js';
import { CatalogSet } from '../a2ui/lookup.js';
import { isChild, referencesIn } from '../a2ui/roles.js';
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

function check(component: JsonObject, catalogs: CatalogSet): { problems: string[]; children: string[] } {
  const { components } = catalogs.withId();
  const definition = components.get(component.component as string);
  if (!definition) {
    const known = [...components.keys()].join(', ');
    return {
      problems: [`${JSON.stringify(component.component)} is not in the catalog, which has ${known}`],
      children: [],
    };
  }
  const { problems, props, schema } = checkComponent(component, definition);
  const children = referencesIn(props, schema).filter(isChild);
  return { problems: problems.map(({ message }) => message), children: children.map(({ value }) => value) };
}

/** What keeps a surface from showing in full, given the children of each id. */
function gapIn(tree: Map<string, string[]>): string | undefined {
  if (!tree.has('root')) return 'no component has the id "root", so nothing would show.';
  const reached = new Set(['root']);
  for (const id of reached) {
    for (const child of tree.get(id)!) {
      if (!tree.has(child)) return `component "${id}": its child "${child}" was never sent.`;
      reached.add(child);
    }
  }
  return undefined;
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
  /** Unknown for a surface that an earlier run created. */
  let tree: Map<string, string[]> | undefined;

  return {
    async start(dataModel) {
      if (dataModel !== undefined && !isObject(dataModel)) throw invalid('the data model must be an object.');
      tree = new Map();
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
      const added = new Map<string, string[]>();
      const problems: string[] = [];
      for (const [at, component] of components.entries()) {
        const id: unknown = component?.id;
        if (typeof id !== 'string' || !id) throw invalid(`component ${at} of the list has no id.`);
        if (added.has(id)) throw invalid(`the id "${id}" is in the list twice.`);
        const checked = check(component, catalogs);
        added.set(id, checked.children);
        for (const problem of checked.problems) problems.push(`component "${id}": ${problem}`);
      }
      if (problems.length) throw invalid(problems.join('\n'));
      for (const [id, children] of added) tree?.set(id, children);
      return append({ updateComponents: { surfaceId, components } });
    },

    async data(path, value) {
      if (!/^(\/|$)/.test(path)) throw invalid(`the path "${path}" must start with "/".`);
      if (value === undefined) throw invalid(`there is no value for "${path}". Use null to delete it.`);
      return append({ updateDataModel: { surfaceId, path: path || '/', value: plain(value) } });
    },

    async finish() {
      const gap = tree && gapIn(tree);
      if (gap) throw invalid(gap);
      return setStatus('ready');
    },

    fail: async () => setStatus('error'),
    delete: async () => append({ deleteSurface: { surfaceId } }),
  };
}
