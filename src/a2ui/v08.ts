import { KitError } from '../errors.js';
import { MAX_V08_DEPTH } from '../limits/catalog.js';
import { asList, asObject, type Json, relativePath, translateComponent } from './v08-components.js';

const STANDARD_CATALOG = 'https://a2ui.org/specification/v0_8/standard_catalog_definition.json';
const OPERATIONS = ['beginRendering', 'surfaceUpdate', 'dataModelUpdate', 'deleteSurface'];

interface Surface {
  /** Set by `beginRendering`. */
  root?: string;
  /** Updates that came before `beginRendering`, which alone names the catalog and the root. */
  waiting: [operation: string, body: Json][];
  /** Paths whose initial value is written, so that resending a component keeps what the user typed. */
  seeded: Set<string>;
  /** As the agent sent them, to translate again if the root changes. */
  components: Map<unknown, Json>;
}

function parseEmbeddedJson(text: unknown): unknown {
  if (typeof text !== 'string' || !/^\s*[[{]/.test(text)) return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function readContents(contents: unknown, depth = 0): unknown {
  if (depth > MAX_V08_DEPTH) throw new KitError('VALIDATION_FAILED', `The data is nested over ${MAX_V08_DEPTH} deep.`);
  const entries = asList(contents).map(({ key, valueMap, valueString, valueNumber, valueBoolean }) => [
    key,
    valueMap
      ? readContents(valueMap, depth + 1)
      : (parseEmbeddedJson(valueString) ?? valueNumber ?? valueBoolean ?? null),
  ]);
  return entries.length === 1 && entries[0]![0] === '.' ? entries[0]![1] : Object.fromEntries(entries);
}

/** Turns v0.8 messages into v0.9 ones. The engine still repeats their templates over maps and replies in v0.8. */
export class V08Translator {
  private readonly surfaces = new Map<string, Surface>();

  translate(message: Json): Json[] {
    const operation = OPERATIONS.find((name) => name in message);
    if (!operation) throw new KitError('VALIDATION_FAILED', `A v0.8 message needs one of ${OPERATIONS.join(', ')}.`);
    const body = asObject(message[operation]);
    const surfaceId = body.surfaceId ?? 'default';
    if (typeof surfaceId !== 'string') throw new KitError('VALIDATION_FAILED', 'The surfaceId must be a string.');
    return this.apply(surfaceId, operation, body).map(([name, fields]) => ({
      version: 'v0.9',
      [name]: { surfaceId, ...fields },
    }));
  }

  forget(surfaceId: string): void {
    this.surfaces.delete(surfaceId);
  }

  private apply(surfaceId: string, operation: string, body: Json): [string, Json][] {
    if (operation === 'deleteSurface') {
      this.forget(surfaceId);
      return [[operation, {}]];
    }
    const list = { surfaceUpdate: 'components', dataModelUpdate: 'contents' }[operation];
    if (list ? !Array.isArray(body[list]) : typeof body.root !== 'string' || !body.root) {
      throw new KitError(
        'VALIDATION_FAILED',
        `${operation} needs ${list ? `a list of ${list}` : 'the id of its root'}.`,
      );
    }
    const surface: Surface = this.surfaces.get(surfaceId) ?? { waiting: [], seeded: new Set(), components: new Map() };
    this.surfaces.set(surfaceId, surface);
    if (!list) return this.begin(surface, body);
    if (surface.root) return this.update(surface, operation, body);
    surface.waiting.push([operation, body]);
    return [];
  }

  private begin(surface: Surface, { root, catalogId = STANDARD_CATALOG, styles }: Json): [string, Json][] {
    if (surface.root === root) return [];
    const { primaryColor } = asObject(styles);
    const start: [string, Json][] = surface.root
      ? []
      : [['createSurface', { catalogId, ...(primaryColor ? { theme: { primaryColor } } : {}) }]];
    surface.root = root as string;
    if (surface.components.size)
      surface.waiting.push(['surfaceUpdate', { components: [...surface.components.values()] }]);
    if (root !== 'root') {
      start.push(['updateComponents', { components: [{ id: 'root', component: 'Column', children: [root] }] }]);
    }
    return [...start, ...surface.waiting.splice(0).flatMap(([name, body]) => this.update(surface, name, body))];
  }

  private update(surface: Surface, operation: string, body: Json): [string, Json][] {
    if (operation === 'dataModelUpdate') {
      return [['updateDataModel', { path: `/${relativePath(body.path)}`, value: readContents(body.contents) }]];
    }
    const seeds: [string, Json][] = [];
    const seed = (path: string, value: unknown): void => {
      if (!surface.seeded.has(path)) seeds.push(['updateDataModel', { path, value }]);
      surface.seeded.add(path);
    };
    // Drawing starts at `root`, so a component of that name steps aside when another is the root.
    const rename = (id: unknown): unknown => (id === 'root' && surface.root !== id ? 'root (v0.8)' : id);
    const components = asList(body.components).map((source) => {
      surface.components.set(source.id, source);
      return translateComponent(source, seed, rename);
    });
    return components.length ? [...seeds, ['updateComponents', { components }]] : [];
  }
}
