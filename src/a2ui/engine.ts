import { KitError, messageOf } from '../errors.js';
import { equal } from '../json/values.js';
import { lazy } from '../lazy.js';
import { MAX_VALUE_DEPTH } from '../limits.js';
import type { Catalog } from './catalog.js';
import { copyOf } from './data-model.js';
import type { Edit } from './edits.js';
import { type Dialect, toText } from './expression.js';
import { FunctionCalls } from './function-calls.js';
import { CatalogSet } from './lookup.js';
import { type A2uiAction, type A2uiError, type JsonObject, detached, isObject } from './messages.js';
import { parsePointer } from './pointer.js';
import { messagesIn } from './read-text.js';
import { Surface } from './surface.js';

export interface EngineHost {
  locale(): string;
  /** Whether anything can carry `callAgentFunction` to the agent. */
  canCallAgent(): boolean;
  /** Is told of work in progress, such as code that is loading. */
  waitFor(work: Promise<unknown>): void;
  /** A surface was created, deleted, or given its root. */
  onSurfaces(): void;
  onError(error: A2uiError): void;
  onAction(action: A2uiAction): void;
  /** Gets each outbound envelope. */
  onMessage(message: JsonObject): void;
}

const ignore = (): void => {};
const SILENT_HOST: EngineHost = {
  locale: () => 'en-US',
  canCallAgent: () => false,
  waitFor: ignore,
  onSurfaces: ignore,
  onError: ignore,
  onAction: ignore,
  onMessage: ignore,
};

/** What a replayed list has said about one surface so far. */
interface Replayed {
  edits: Edit[];
  unnamed: Set<string>;
}

const v08 = lazy(() => import('./v08.js'));
const PROTOCOLS = new Map<unknown, Dialect['protocol']>([
  ['1.0', '1.0'],
  ['v1.0', '1.0'],
  ['v0.9', '0.9'],
  ['v0.9.1', '0.9'],
  ['v0.8', '0.8'],
  [undefined, '0.8'],
]);
const OPERATION = /^((create|delete)Surface|update(Components|DataModel)|callRendererFunction|agentFunctionResponse)$/;

const invalid = (why: string): never => {
  throw new KitError('VALIDATION_FAILED', why);
};

export function surfaceIdOf(message: unknown): string {
  const body = isObject(message) ? Object.values(message).find(isObject) : undefined;
  return toText(body?.surfaceId ?? 'default');
}

/** Every catalog id in a message, outside its data. */
function catalogIdsIn(value: unknown): unknown[] {
  const ids: unknown[] = [];
  const visit = (part: unknown, depth: number): void => {
    if (typeof part !== 'object' || !part || depth > MAX_VALUE_DEPTH) return;
    for (const key in part) {
      if (key === 'catalogId' || key === '@catalogId') ids.push((part as JsonObject)[key]);
      else if (key !== 'updateDataModel' && key !== 'dataModel') visit((part as JsonObject)[key], depth + 1);
    }
  };
  visit(value, 0);
  return ids;
}

/** Applies A2UI messages of every version to surfaces, with no DOM. It reports faults and never throws. */
export class Engine {
  readonly surfaces = new Map<string, Surface>();
  readonly calls = new FunctionCalls(this);
  catalogs = new CatalogSet([]);
  private readonly lists = new Map<string, unknown[]>();
  /** The catalogs that messages have named. Only these are loaded. */
  private readonly catalogIds = new Set<string | undefined>([undefined]);
  private steps: (() => void | Promise<unknown>)[] = [];
  private busy = false;
  /** During a replay: the surfaces that were there before it, and what it has done to each. */
  private replaying?: Map<string, Replayed | undefined>;

  readonly host: EngineHost;
  /** Settles once the messages given so far are applied. They wait while a catalog loads. */
  settled: Promise<void> = Promise.resolve();

  constructor(host: Partial<EngineHost> = {}) {
    this.host = { ...SILENT_HOST, ...host };
  }

  /** Sets the catalogs. Call it again when a component is registered. */
  setCatalogs(catalogs: readonly Catalog[]): void {
    const set = new CatalogSet(catalogs);
    this.enqueue(() => set.load(this.catalogIds));
    this.enqueue(() => {
      this.catalogs = set;
      this.surfaces.forEach((surface) => surface.recheck());
    });
  }

  /** Takes a message, a list, `{ messages }`, or JSON or JSONL text. */
  process(input: unknown): void {
    this.withMessages(input, (messages) => messages.forEach((message) => this.apply(message)));
  }

  /**
   * Follows a cumulative list. Messages added to its end are applied. Any other change replays it over the live
   * surfaces, which keeps what the user typed. `source` tells several lists apart.
   */
  sync(input: unknown, source = ''): void {
    this.withMessages(input, (messages) => {
      const before = this.lists.get(source) ?? [];
      this.lists.set(source, messages);
      const grew = before.every((old, i) => equal(old, messages[i]));
      if (grew) messages.slice(before.length).forEach((message) => this.apply(message));
      else this.replay(before, messages);
    });
  }

  surface(id: string): Surface {
    const surface = this.surfaces.get(id);
    if (!surface) throw new KitError('INTEGRITY_ERROR', 'It does not exist. Send createSurface first.');
    return surface;
  }

  send({ version }: Dialect, body: JsonObject): void {
    this.host.onMessage(version ? { version, ...body } : body);
  }

  sendAction({ dialect, edits }: Surface, action: A2uiAction): void {
    for (const edit of edits.all.values()) edit.sent = true;
    this.host.onAction(action);
    this.send(dialect, { [dialect.protocol === '0.8' ? 'userAction' : 'action']: action });
  }

  sendError(dialect: Dialect | undefined, error: A2uiError): void {
    this.host.onError(error);
    const { code, surfaceId, message, path = '/' } = error;
    const located = /^(VALIDATION_FAILED|UNALLOWED_)/.test(code);
    if (dialect) this.send(dialect, { error: { code, surfaceId, ...(located && { path }), message } });
  }

  fail(error: unknown, dialect?: Dialect, surfaceId?: string): void {
    const code = error instanceof KitError ? error.code : 'VALIDATION_FAILED';
    const message = `${surfaceId ? `Surface "${surfaceId}": ` : ''}${messageOf(error)}`;
    this.sendError(dialect, { code, message, surfaceId });
  }

  private withMessages(input: unknown, use: (messages: unknown[]) => void): void {
    try {
      let messages = messagesIn(input);
      const isV08 = (message: unknown): boolean =>
        isObject(message) && !(message instanceof Error) && PROTOCOLS.get(message.version) === '0.8';
      if (!v08.value && messages.some(isV08)) this.enqueue(() => v08.load());
      for (const id of messages.flatMap(catalogIdsIn)) if (typeof id === 'string') this.catalogIds.add(id);
      this.enqueue(() => this.catalogs.load(this.catalogIds));
      this.enqueue(() => use(messages));
      if (this.busy) messages = messages.map(detached);
    } catch (error) {
      this.fail(error);
    }
  }

  /** Steps run in order, and at once unless an earlier one is waiting for code. */
  private enqueue(step: () => void | Promise<unknown>): void {
    this.steps.push(step);
    if (this.busy) return;
    this.settled = this.drain();
    if (this.busy) this.host.waitFor(this.settled);
  }

  private async drain(): Promise<void> {
    this.busy = true;
    for (const step of this.steps) {
      try {
        const waiting = step();
        if (waiting) await waiting;
      } catch (error) {
        this.fail(error);
      }
    }
    this.steps = [];
    this.busy = false;
  }

  private replay(before: unknown[], messages: unknown[]): void {
    const replaying = new Map<string, Replayed | undefined>(before.map((old) => [surfaceIdOf(old), undefined]));
    this.replaying = replaying;
    // Calls were answered when they first came.
    const isCall = (message: unknown): boolean => isObject(message) && 'callRendererFunction' in message;
    const answered = new Set(before.filter(isCall).map((call) => JSON.stringify(call)));
    for (const message of messages) if (!isCall(message) || !answered.has(JSON.stringify(message))) this.apply(message);
    this.replaying = undefined;
    for (const [id, replayed] of replaying) {
      const surface = this.surfaces.get(id);
      if (!replayed) this.delete(id);
      else if (surface) {
        replayed.unnamed.forEach((componentId) => surface.remove(componentId));
        surface.edits.restore(replayed.edits);
      }
    }
  }

  private apply(message: unknown): void {
    if (message instanceof Error) return this.fail(message);
    if (!isObject(message)) return this.fail('A message must be an object with a version and one operation.');
    const protocol = PROTOCOLS.get(message.version);
    const dialect = protocol && { protocol, version: protocol === '0.8' ? undefined : (message.version as string) };
    try {
      if (!dialect) return invalid(`The version "${toText(message.version)}" is not one of 1.0, v1.0, v0.9, v0.9.1.`);
      if (protocol === '0.8') return v08.value!.translate(message).forEach((each) => this.applyV08(each, dialect));
      const [name, ...others] = Object.keys(message).filter((key) => OPERATION.test(key));
      const body = name && message[name];
      if (!isObject(body) || others.length) return invalid('A message must hold exactly one known operation.');
      this.operate(name!, body, dialect);
    } catch (error) {
      this.fail(error, dialect, surfaceIdOf(message));
    }
  }

  private applyV08(operation: object, dialect: Dialect): void {
    const [name, body] = Object.entries(operation)[0] as [string, JsonObject];
    const id = toText(body.surfaceId ?? 'default');
    if (name === 'deleteSurface') return this.delete(id);
    if (!this.surfaces.has(id) || this.awaitsReplay(id)) this.create(id, {}, dialect);
    if (name !== 'beginRendering') return this.operate(name, body, dialect);
    const surface = Object.assign(this.surface(id), { rootId: body.root, theme: body.theme });
    if (body.catalogId && body.catalogId !== surface.catalogId) {
      surface.catalogId = toText(body.catalogId);
      surface.recheck();
    }
    this.host.onSurfaces();
  }

  private operate(name: string, body: JsonObject, dialect: Dialect): void {
    const id = body.surfaceId ?? 'default';
    if (typeof id !== 'string') return invalid('"surfaceId" must be a string.');
    if (name === 'createSurface') this.create(id, body, dialect);
    else if (name === 'deleteSurface') this.delete(id);
    else if (name === 'updateComponents') this.updateComponents(this.surface(id), body.components);
    else if (name === 'updateDataModel') this.updateData(this.surface(id), body);
    else if (dialect.protocol !== '1.0') invalid(`${name} needs version 1.0.`);
    else if (name === 'agentFunctionResponse') this.calls.receive(body);
    else this.host.waitFor(this.calls.answer(body, dialect));
  }

  private awaitsReplay(id: string): boolean {
    return Boolean(this.replaying?.has(id) && !this.replaying.get(id));
  }

  private create(id: string, body: JsonObject, dialect: Dialect): void {
    const live = this.surfaces.get(id);
    if (live && !this.awaitsReplay(id)) throw new KitError('INTEGRITY_ERROR', 'It exists already.');
    const catalogId = body.catalogId == null ? undefined : toText(body.catalogId);
    if (!catalogId && dialect.protocol === '0.9') invalid('createSurface needs a "catalogId".');
    if (catalogId) this.catalogs.withId(catalogId);
    const reusable = live && live.catalogId === catalogId && live.dialect.version === dialect.version;
    if (!reusable) this.delete(id);
    const surface = reusable ? live : new Surface(this, id, dialect);
    this.replaying?.set(id, { edits: surface.edits.take(), unnamed: new Set(surface.components.keys()) });
    surface.catalogId = catalogId;
    surface.sendDataModel = body.sendDataModel === true;
    if (dialect.protocol !== '0.8') surface.rootId = 'root';
    if (dialect.protocol === '0.9' && isObject(body.theme)) surface.theme = copyOf(body.theme);
    surface.data.write([], body.dataModel);
    if (body.components && (body.components as unknown[]).length !== 0) this.updateComponents(surface, body.components);
    this.surfaces.set(id, surface);
    this.host.onSurfaces();
  }

  private delete(id: string): void {
    const surface = this.surfaces.get(id);
    if (!surface) return;
    this.surfaces.delete(id);
    this.calls.cancel(surface);
    this.host.onSurfaces();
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
