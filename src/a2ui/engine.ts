import { KitError, messageOf } from '../errors.js';
import { equal } from '../json/values.js';
import type { Catalog, FunctionContext } from './catalog.js';
import { collectCatalogIds, isV08 } from './envelope.js';
import type { Dialect } from './expression.js';
import { FunctionCalls } from './function-calls.js';
import { CatalogSet } from './lookup.js';
import { type A2uiAction, type A2uiError, type JsonObject, detached } from './messages.js';
import { Operations, v08 } from './operations.js';
import { messagesIn } from './read-text.js';
import { Steps } from './steps.js';
import type { Surface } from './surface.js';

export interface EngineHost {
  element?: EventTarget;
  locale(): string;
  labels(): FunctionContext['labels'];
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
  labels: () => undefined,
  canCallAgent: () => false,
  waitFor: ignore,
  onSurfaces: ignore,
  onError: ignore,
  onAction: ignore,
  onMessage: ignore,
};

function continues(before: unknown[], messages: unknown[]): boolean {
  try {
    return before.every((old, i) => equal(old, messages[i]));
  } catch {
    // A message too deep to compare must not keep the others from being applied.
    return false;
  }
}

/** Applies A2UI messages of every version to surfaces, with no DOM. It reports faults and never throws. */
export class Engine {
  readonly surfaces = new Map<string, Surface>();
  readonly calls = new FunctionCalls(this);
  catalogs = new CatalogSet([]);
  private readonly lists = new Map<string, unknown[]>();
  /** The catalogs that messages have named. Only these are loaded. */
  private readonly catalogIds = new Set<string | undefined>([undefined]);
  private readonly operations = new Operations(this);
  private readonly steps = new Steps(
    (settled) => this.host.waitFor(settled),
    (error) => this.fail(error),
  );
  readonly host: EngineHost;

  constructor(host: Partial<EngineHost> = {}) {
    this.host = { ...SILENT_HOST, ...host };
  }

  /** Settles once the messages given so far are applied. They wait while a catalog loads. */
  get settled(): Promise<void> {
    return this.steps.settled;
  }

  /** Sets the catalogs. Call it again when a component is registered. */
  setCatalogs(catalogs: readonly Catalog[]): void {
    const set = new CatalogSet(catalogs);
    this.steps.add(() => set.load(this.catalogIds));
    this.steps.add(() => {
      this.catalogs = set;
      this.surfaces.forEach((surface) => surface.recheck());
    });
  }

  /** Takes a message, a list, `{ messages }`, or JSON or JSONL text. */
  process(input: unknown): void {
    this.withMessages(input, [], (messages) => messages.forEach((message) => this.operations.apply(message)));
  }

  /**
   * Follows a cumulative list. Messages added to its end are applied. Any other change replays it over the live
   * surfaces, which keeps what the user typed. `source` tells several lists apart.
   */
  sync(input: unknown, source = ''): void {
    this.withMessages(input, this.lists.get(source) ?? [], (messages) => {
      const before = this.lists.get(source) ?? [];
      this.lists.set(source, messages);
      if (continues(before, messages))
        messages.slice(before.length).forEach((message) => this.operations.apply(message));
      else this.operations.replay(before, messages);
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

  sendAction({ dialect }: Surface, action: A2uiAction): void {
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

  /** Loads what the messages need, apart from those that are `known`, and then uses them. */
  private withMessages(input: unknown, known: unknown[], use: (messages: unknown[]) => void): void {
    const { steps, catalogIds } = this;
    try {
      let messages = messagesIn(input);
      const fresh = messages.filter((message, i) => message !== known[i]);
      if (!v08.value && fresh.some(isV08)) steps.add(() => v08.load());
      for (const message of fresh) collectCatalogIds(message, catalogIds);
      steps.add(() => this.catalogs.load(catalogIds));
      steps.add(() => use(messages));
      if (steps.busy) messages = messages.map(detached);
    } catch (error) {
      this.fail(error);
    }
  }
}
