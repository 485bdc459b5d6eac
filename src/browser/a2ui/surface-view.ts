import type { Instance } from '../../a2ui/component.js';
import type { Surface } from '../../a2ui/surface.js';
import { KitError } from '../../errors.js';
import { MAX_INSTANCES, MAX_MULTIPLIED_ROWS, MAX_REPEATED_INSTANCES, MAX_REPEATS } from '../../limits.js';
import { DrawnComponent } from './drawn-component.js';
import type { Stage } from './stage.js';
import { Workload } from './workload.js';

/** What all the surfaces in one element share. */
export interface Environment {
  readonly host: HTMLElement;
  /** Keeps its identity until a part of it changes. */
  readonly settings: Pick<Instance, 'locale' | 'labels' | 'mediaHosts'>;
  /** Refreshes something once, after the current batch of changes. */
  schedule(task: { refresh(): unknown }): void;
  waitFor(work: Promise<unknown>): void;
}

/** Draws one surface, and knows where each of its components is drawn. */
export class SurfaceView {
  readonly element = document.createElement('div');
  readonly drawn = new Map<string, Set<DrawnComponent>>();
  readonly workload = new Workload();
  readonly root: DrawnComponent;
  private readonly repeats = new Map<string, number>();
  private count = 0;
  /** Once a limit is met, no repeat is drawn in that batch, so that a runaway tree ends at once. */
  private overflowed = false;

  constructor(
    readonly surface: Surface,
    readonly environment: Environment,
    stage: Stage,
  ) {
    this.element.className = this.element.part.value = 'surface';
    surface.onComponent = (id) => this.drawn.get(id)?.forEach((each) => environment.schedule(each));
    this.root = new DrawnComponent(this, surface.rootId!, stage);
    this.element.append(this.root.node);
  }

  /** Counts a component in. Gives false if a limit forbids drawing it. */
  add(component: DrawnComponent): boolean {
    const { id, key } = component;
    this.drawn.set(id, (this.drawn.get(id) ?? new Set<DrawnComponent>()).add(component));
    const repeats = (this.repeats.get(key) ?? 0) + 1;
    this.repeats.set(key, repeats);
    if (++this.count > MAX_INSTANCES)
      return this.stop(id, `The surface is past the limit of ${MAX_INSTANCES} components.`);
    if (repeats > MAX_REPEATS)
      return this.stop(id, `It is past the limit of ${MAX_REPEATS} repeats for the same data.`);
    if (repeats > 1 && this.count - this.repeats.size > MAX_REPEATED_INSTANCES)
      return this.stop(id, `The surface is past the limit of ${MAX_REPEATED_INSTANCES} repeated components.`);
    return !this.overflowed || repeats === 1;
  }

  /** Whether a template may list its rows. It is asked before any is drawn, so that a runaway costs next to nothing. */
  readonly mayRepeat = (id: string, length: number, copies: number): boolean =>
    length * copies > MAX_MULTIPLIED_ROWS
      ? this.stop(id, `Nested templates multiply it past the limit of ${MAX_MULTIPLIED_ROWS} rows.`)
      : !this.overflowed || copies === 1;

  remove(component: DrawnComponent): void {
    const { id, key } = component;
    const others = this.drawn.get(id);
    if (!others?.delete(component)) return;
    if (!others.size) this.drawn.delete(id);
    const repeats = this.repeats.get(key)! - 1;
    if (repeats) this.repeats.set(key, repeats);
    else this.repeats.delete(key);
    this.count--;
  }

  refreshAll(): void {
    for (const id of this.drawn.keys()) this.surface.onComponent?.(id);
  }

  destroy(): void {
    this.surface.onComponent = undefined;
    this.root.destroy();
    this.element.remove();
  }

  private stop(id: string, why: string): false {
    if (!this.overflowed) {
      this.overflowed = true;
      queueMicrotask(() => (this.overflowed = false));
      this.surface.report(new KitError('RECURSION_LIMIT_EXCEEDED', why), id);
    }
    return false;
  }
}
