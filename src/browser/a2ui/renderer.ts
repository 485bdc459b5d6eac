import { Engine, type EngineHost } from '../../a2ui/engine.js';
import type { Surface } from '../../a2ui/surface.js';
import { equal } from '../../json/values.js';
import { DRAW_MS } from '../../throttle.js';
import { Stage } from './stage.js';
import { type Environment, SurfaceView } from './surface-view.js';

export interface RendererHost extends Omit<EngineHost, 'locale' | 'labels' | 'onSurfaces'> {
  shows(surfaceId: string): boolean;
}

/** Draws in quick succession after which messages count as a stream. */
const STREAM_AFTER = 5;

/** Keeps a shadow root in step with an engine's surfaces. Changes are drawn together, in a microtask. */
export class Renderer implements Environment {
  readonly engine: Engine;
  readonly views = new Map<Surface, SurfaceView>();
  readonly host: HTMLElement;
  settings: Environment['settings'] = { locale: 'en-US', labels: undefined, mediaHosts: undefined };
  private readonly stage: Stage;
  private readonly due = new Set<{ refresh(): unknown }>();
  private accent = '';
  private queued = false;
  private drawnAt = -Infinity;
  private quickDraws = 0;
  private pacing = false;
  private beat?: ReturnType<typeof setTimeout>;

  constructor(
    root: ShadowRoot,
    private readonly owner: RendererHost,
  ) {
    this.host = root.host as HTMLElement;
    this.stage = new Stage(root);
    this.engine = new Engine({
      ...owner,
      locale: () => this.settings.locale,
      labels: () => this.settings.labels,
      onSurfaces: () => this.schedule(this),
    });
  }

  configure(settings: Environment['settings']): void {
    this.schedule(this);
    if (equal(settings, this.settings)) return;
    this.settings = settings;
    this.views.forEach((view) => view.refreshAll());
  }

  waitFor(work: Promise<unknown>): void {
    this.owner.waitFor(work);
  }

  schedule(task: { refresh(): unknown }): void {
    this.due.add(task);
    if (this.pacing) this.beat ??= setTimeout(() => this.flush(), this.drawnAt + DRAW_MS - performance.now());
    else this.drawSoon();
  }

  /** Applies an agent's messages. In a stream they are drawn in batches; what the user does never waits. */
  paced(apply: () => void): void {
    this.pacing = this.quickDraws >= STREAM_AFTER && performance.now() - this.drawnAt < DRAW_MS;
    try {
      apply();
    } finally {
      this.pacing = false;
    }
  }

  /** Draws what is due in a microtask, without waiting for the next batch. */
  drawSoon(): void {
    if (this.queued || !this.due.size) return;
    this.queued = true;
    this.waitFor(Promise.resolve().then(() => this.flush()));
  }

  /** Adds and removes whole surfaces. */
  refresh(): void {
    const shown = [...this.engine.surfaces.values()].filter(({ id, rootId }) => rootId && this.owner.shows(id));
    for (const [surface, view] of this.views) {
      if (shown.includes(surface) && view.root.id === surface.rootId) continue;
      this.views.delete(surface);
      view.destroy();
    }
    for (const surface of shown) {
      if (this.views.has(surface)) continue;
      const view = new SurfaceView(surface, this, this.stage);
      this.views.set(surface, view);
      this.stage.root.append(view.element);
    }
    // The page's own accent wins over the agent's theme.
    const color = shown.map(({ theme }) => String(theme?.primaryColor)).find((each) => /^#[\da-f]{6}$/i.test(each));
    const accent = color ? `var(--agent-accent, ${color})` : '';
    if (accent !== this.accent) this.host.style.setProperty('--_accent', (this.accent = accent));
  }

  private flush(): void {
    const now = performance.now();
    this.quickDraws = now - this.drawnAt < 2 * DRAW_MS ? this.quickDraws + 1 : 0;
    this.drawnAt = now;
    clearTimeout(this.beat);
    this.beat = undefined;
    this.queued = true;
    for (const task of this.due) {
      this.due.delete(task);
      try {
        task.refresh();
      } catch (error) {
        reportError(error);
      }
    }
    this.queued = false;
  }
}
