import { KitError } from '../errors.js';
import { lazy } from '../lazy.js';
import { copyOf } from './data-model.js';
import type { Edit } from './edits.js';
import type { Engine } from './engine.js';
import { dialectOf, surfaceIdOf } from './envelope.js';
import { type Dialect, toText } from './expression.js';
import { type JsonObject, invalid, isObject } from './messages.js';
import { parsePointer } from './pointer.js';
import { Surface } from './surface.js';

/** What a replayed list has said about one surface so far. */
interface Replayed {
  edits: Edit[];
  unnamed: Set<string>;
}

export const v08 = lazy(() => import('./v08.js'));
const OPERATION = /^((create|delete)Surface|update(Components|DataModel)|callRendererFunction|agentFunctionResponse)$/;

/** Tells the agent's function calls apart. Nothing for another message, or for a call too deep to be answered. */
function callKey(message: unknown): string | undefined {
  try {
    return isObject(message) && 'callRendererFunction' in message ? JSON.stringify(message) : undefined;
  } catch {
    return undefined;
  }
}

/** Does to an engine's surfaces what each message says. The code that a message needs must have loaded. */
export class Operations {
  /** During a replay: the surfaces that were there before it, and what it has done to each. */
  private replaying?: Map<string, Replayed | undefined>;

  constructor(private readonly engine: Engine) {}

  /** Applies a list that replaces `before`, over the live surfaces. */
  replay(before: unknown[], messages: unknown[]): void {
    const replaying = new Map<string, Replayed | undefined>(before.map((old) => [surfaceIdOf(old), undefined]));
    this.replaying = replaying;
    // Calls were answered when they first came.
    const answered = new Set(before.map(callKey).filter(Boolean));
    for (const message of messages) if (!answered.has(callKey(message))) this.apply(message);
    this.replaying = undefined;
    for (const [id, replayed] of replaying) {
      const surface = this.engine.surfaces.get(id);
      if (!replayed) this.delete(id);
      else if (surface) {
        replayed.unnamed.forEach((componentId) => surface.remove(componentId));
        surface.edits.restore(replayed.edits);
      }
    }
  }

  apply(message: unknown): void {
    if (message instanceof Error) return this.engine.fail(message);
    if (!isObject(message)) return this.engine.fail('A message must be an object with a version and one operation.');
    const dialect = dialectOf(message);
    try {
      if (!dialect) return invalid(`The version "${toText(message.version)}" is not one of 1.0, v1.0, v0.9, v0.9.1.`);
      if (dialect.protocol === '0.8')
        return v08.value!.translate(message).forEach((each) => this.applyV08(each, dialect));
      const [name, ...others] = Object.keys(message).filter((key) => OPERATION.test(key));
      const body = name && message[name];
      if (!isObject(body) || others.length) return invalid('A message must hold exactly one known operation.');
      this.operate(name!, body, dialect);
    } catch (error) {
      this.engine.fail(error, dialect, surfaceIdOf(message));
    }
  }

  private applyV08(operation: object, dialect: Dialect): void {
    const [name, body] = Object.entries(operation)[0] as [string, JsonObject];
    const id = toText(body.surfaceId ?? 'default');
    if (name === 'deleteSurface') return this.delete(id);
    if (!this.engine.surfaces.has(id) || this.awaitsReplay(id)) this.create(id, {}, dialect);
    if (name !== 'beginRendering') return this.operate(name, body, dialect);
    const surface = Object.assign(this.engine.surface(id), { rootId: body.root, theme: body.theme });
    if (body.catalogId && body.catalogId !== surface.catalogId) {
      surface.catalogId = toText(body.catalogId);
      surface.recheck();
    }
    this.engine.host.onSurfaces();
  }

  private operate(name: string, body: JsonObject, dialect: Dialect): void {
    const id = body.surfaceId ?? 'default';
    if (typeof id !== 'string') return invalid('"surfaceId" must be a string.');
    if (name === 'createSurface') this.create(id, body, dialect);
    else if (name === 'deleteSurface') this.delete(id);
    else if (name === 'updateComponents') this.updateComponents(this.engine.surface(id), body.components);
    else if (name === 'updateDataModel') this.updateData(this.engine.surface(id), body);
    else if (dialect.protocol !== '1.0') invalid(`${name} needs version 1.0.`);
    else if (name === 'agentFunctionResponse') this.engine.calls.receive(body);
    else this.engine.host.waitFor(this.engine.calls.answer(body, dialect));
  }

  private awaitsReplay(id: string): boolean {
    return Boolean(this.replaying?.has(id) && !this.replaying.get(id));
  }

  private create(id: string, body: JsonObject, dialect: Dialect): void {
    const live = this.engine.surfaces.get(id);
    if (live && !this.awaitsReplay(id)) throw new KitError('INTEGRITY_ERROR', 'It exists already.');
    const catalogId = body.catalogId == null ? undefined : toText(body.catalogId);
    if (!catalogId && dialect.protocol === '0.9') invalid('createSurface needs a "catalogId".');
    if (catalogId) this.engine.catalogs.withId(catalogId);
    const reusable = live && live.catalogId === catalogId && live.dialect.version === dialect.version;
    if (!reusable) this.delete(id);
    const surface = reusable ? live : new Surface(this.engine, id, dialect);
    this.replaying?.set(id, { edits: surface.edits.take(), unnamed: new Set(surface.components.keys()) });
    surface.catalogId = catalogId;
    surface.sendDataModel = body.sendDataModel === true;
    if (dialect.protocol !== '0.8') surface.rootId = 'root';
    if (dialect.protocol === '0.9' && isObject(body.theme)) surface.theme = copyOf(body.theme);
    surface.data.write([], body.dataModel);
    if (body.components && (body.components as unknown[]).length !== 0) this.updateComponents(surface, body.components);
    this.engine.surfaces.set(id, surface);
    this.engine.host.onSurfaces();
  }

  private delete(id: string): void {
    const surface = this.engine.surfaces.get(id);
    if (!surface) return;
    this.engine.surfaces.delete(id);
    surface.lifetime.abort();
    this.engine.calls.cancel(surface);
    this.engine.host.onSurfaces();
  }

  private updateComponents(surface: Surface, components: unknown): void {
    const ids = surface.update(components);
    const replayed = this.replaying?.get(surface.id);
    if (replayed) ids.forEach((id) => replayed.unnamed.delete(id));
  }

  private updateData(surface: Surface, { path: pointer = '', value, seed }: JsonObject): void {
    if (typeof pointer !== 'string' || /^[^/]/.test(pointer)) return invalid('"path" must start with "/".');
    const path = parsePointer(pointer);
    if (seed && surface.data.read(path) !== undefined) return;
    surface.edits.writeForAgent(path, surface.dialect.protocol === '1.0' ? (value ?? undefined) : value);
  }
}
