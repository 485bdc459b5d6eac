import type { ReactiveController } from 'lit';
import { registered, registryListeners } from '../../src/a2ui/catalog.js';
import type { JsonObject } from '../../src/a2ui/messages.js';
import { Renderer } from '../../src/browser/a2ui/renderer.js';
import { emit } from '../../src/browser/events.js';
import { languageOf, watchLanguage } from '../../src/browser/language.js';
import { lazy } from '../../src/lazy.js';
import type { A2uiSurface } from './a2ui-surface.js';
import { withBuiltIn } from './catalogs.js';
import type { Source } from './source.js';
import type { Target } from './target.js';

const sourceCode = lazy(() => import('./source.js'));
const targetCode = lazy(() => import('./target.js'));
const describeCode = lazy(() => import('../../src/a2ui/describe.js'));

/** The nearest `lang`, if `Intl` accepts it. */
function localeOf(element: Element): string {
  try {
    return Intl.getCanonicalLocales(languageOf(element))[0]!;
  } catch {
    return 'en-US';
  }
}

/** Joins an `<a2ui-surface>`'s properties, children and surroundings to a renderer. */
export class SurfaceController implements ReactiveController {
  readonly renderer: Renderer;
  private catalogParts: unknown[] = [];
  private messages: unknown;
  private scriptText = '';
  private source?: Source;
  private target?: Target;
  private readonly children = new MutationObserver(() => this.readScript());
  private readonly undo: (() => void)[] = [];

  constructor(
    private readonly host: A2uiSurface,
    root: ShadowRoot,
  ) {
    const fire = (type: string, detail: JsonObject | object): void => {
      emit(host, type, detail);
      host.provided.value?.notify({ type: 'debug', source: 'a2ui', detail: { type, ...detail } });
    };
    this.renderer = new Renderer(root, {
      element: host,
      shows: (id) => !host.surfaceId || id === host.surfaceId || Boolean(this.target?.draws(id)),
      canCallAgent: () => host.canCallAgent && !this.target,
      waitFor: (work) => host.waitFor(work),
      onError: (error) => fire('a2ui-error', error),
      onAction: (action) => emit(host, 'a2ui-action', action),
      onMessage: (message) => fire('a2ui-message', message),
    });
  }

  /** Apart from the constructor, since its first events may reach code that looks for this controller. */
  start(): void {
    this.renderer.engine.calls.pause(!this.host.isConnected);
    this.host.addController(this);
    this.hostUpdate();
  }

  process(input: unknown): void {
    // Properties set in this same task count already.
    if (this.host.isUpdatePending) this.hostUpdate();
    this.renderer.paced(() => this.renderer.engine.process(input));
  }

  async metadata({ version = '1.0', inlineCatalogs = false }): Promise<JsonObject> {
    const { capabilitiesOf, dataModelsOf } = await describeCode.load();
    const { catalogs, surfaces } = this.renderer.engine;
    return {
      ...(await capabilitiesOf(catalogs, version, inlineCatalogs)),
      ...dataModelsOf(surfaces.values(), version),
    };
  }

  hostConnected(): void {
    const update = (): void => this.host.requestUpdate();
    this.renderer.engine.calls.pause(false);
    this.children.observe(this.host, { childList: true });
    registryListeners.add(update);
    document.addEventListener('DOMContentLoaded', update);
    this.undo.push(watchLanguage(update), () => {
      this.children.disconnect();
      registryListeners.delete(update);
      document.removeEventListener('DOMContentLoaded', update);
    });
    update();
  }

  hostDisconnected(): void {
    for (const undo of this.undo.splice(0)) undo();
    this.target?.pause();
    this.renderer.engine.calls.pause(true);
    // An element that is only being moved keeps its stream.
    queueMicrotask(() => this.host.isConnected || this.source?.stop.abort());
  }

  hostUpdate(): void {
    const { host, renderer } = this;
    const inherited = host.inherited.value;
    renderer.configure({
      locale: localeOf(host),
      labels: { ...inherited?.labels, ...host.labels },
      mediaHosts: host.mediaHosts ?? inherited?.mediaHosts,
    });
    const catalogs = withBuiltIn(host.catalogs ?? inherited?.catalogs);
    const parts = [...catalogs, ...registered.values()];
    if (parts.length !== this.catalogParts.length || parts.some((part, at) => part !== this.catalogParts[at])) {
      this.catalogParts = parts;
      renderer.engine.setCatalogs(catalogs);
    }
    if (host.messages !== this.messages) renderer.engine.sync((this.messages = host.messages) ?? [], 'messages');
    if (!host.isConnected) return;
    this.readScript();
    this.followSource();
    this.followAgent();
  }

  private readScript(): void {
    const script = this.host.querySelector(':scope > script[type*="json" i]');
    if (script) this.children.observe(script, { childList: true, characterData: true, subtree: true });
    const isBeingParsed = document.readyState === 'loading' && !script?.nextSibling && !this.host.nextSibling;
    const text = script?.textContent ?? '';
    if (text !== this.scriptText && !isBeingParsed) this.renderer.engine.sync((this.scriptText = text), 'script');
  }

  private followSource(): void {
    const { host, source } = this;
    const { engine } = this.renderer;
    const address = host.src ?? '';
    const same = address === (source?.address ?? '');
    if (same && (source?.finished || !source?.stop.signal.aborted)) return;
    source?.stop.abort();
    if (!same) engine.sync([], 'src');
    const next = { address, stop: new AbortController(), received: same ? source!.received : [] };
    this.source = address ? next : undefined;
    if (address) this.use(sourceCode.load().then(({ readSource }) => readSource(next, engine)));
  }

  private followAgent(): void {
    const { host } = this;
    if (!this.target && !(host.provided.value && (host.id || host.surfaceId))) return;
    this.use(
      targetCode.load().then(({ Target }) => {
        if (host.isConnected) (this.target ??= new Target(host, this.renderer.engine)).follow(host.provided.value);
      }),
    );
  }

  private use(work: Promise<unknown>): void {
    this.host.waitFor(work.catch((error: unknown) => this.renderer.engine.fail(error)));
  }
}
