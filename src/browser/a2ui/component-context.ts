import type { BoundComponent } from '../../a2ui/bound-component.js';
import type { Accessibility, Check, ChildRef, InlineContext, PlaceOptions } from '../../a2ui/component.js';
import { Evaluation } from '../../a2ui/evaluation.js';
import { Binding, Call } from '../../a2ui/expression.js';
import type { JsonObject } from '../../a2ui/messages.js';
import type { Row } from '../windowed-list.js';
import { Placement } from './placement.js';
import type { Environment } from './surface-view.js';

let instances = 0;

/** What a view holds of its component, for as long as that view lives. */
export class ComponentContext implements InlineContext {
  readonly id = `a2ui-${++instances}`;
  weight: number | undefined;
  private placements?: Map<HTMLElement, Placement>;
  private watches?: Set<Evaluation>;

  constructor(
    readonly componentId: string,
    private readonly bound: BoundComponent,
    private readonly environment: Environment,
    private readonly draw: (ref: ChildRef) => Row,
  ) {}

  get host(): HTMLElement {
    return this.environment.host;
  }

  get surfaceId(): string {
    return this.bound.surface.id;
  }

  get locale(): string {
    return this.environment.settings.locale;
  }

  get labels(): InlineContext['labels'] {
    return this.environment.settings.labels;
  }

  get mediaHosts(): string | undefined {
    return this.environment.settings.mediaHosts;
  }

  get checks(): readonly Check[] {
    return this.bound.resolved.checks;
  }

  get accessibility(): Accessibility {
    return this.bound.resolved.accessibility;
  }

  set(prop: string, value: unknown): void {
    this.bound.set(prop, value);
  }

  report(error: unknown): void {
    this.bound.report(error);
  }

  waitFor(work: Promise<unknown>): void {
    this.environment.waitFor(work.catch((error: unknown) => this.report(error)));
  }

  dispatch(name: string, context: JsonObject = {}): void {
    this.bound.dispatch(name, context);
  }

  write(path: string, value: unknown): void {
    this.bound.surface.edits.writeForUser(new Binding(path).pathIn(this.bound.scope.path), value);
  }

  watch(path: string, listener: (value: unknown) => void): () => void {
    const binding = new Binding(path);
    const watches = (this.watches ??= new Set());
    const watcher = { refresh: () => watches.has(evaluation) && listener(evaluation.evaluate(binding)) };
    const { surface, scope } = this.bound;
    const evaluation: Evaluation = new Evaluation(surface, scope, 'binding', () => this.environment.schedule(watcher));
    watches.add(evaluation);
    watcher.refresh();
    return () => {
      watches.delete(evaluation);
      evaluation.dispose();
    };
  }

  async call(name: string, args: JsonObject = {}, catalogId?: string): Promise<unknown> {
    let result: unknown;
    const evaluation = new Evaluation(this.bound.surface, this.bound.scope, 'view');
    await evaluation.settle(new Call(name, args, catalogId), (value) => (result = value));
    return result;
  }

  place(container: HTMLElement, children: ChildRef | readonly ChildRef[] = [], options?: PlaceOptions): void {
    const refs = typeof children === 'string' ? [children] : children;
    const placements = (this.placements ??= new Map<HTMLElement, Placement>());
    const placement = placements.get(container) ?? new Placement(container, this.draw);
    placement.set(refs, options);
    if (refs.length) placements.set(container, placement);
    else placements.delete(container);
  }

  destroy(): void {
    this.placements?.forEach((placement) => placement.destroy());
    this.watches?.forEach((evaluation) => evaluation.dispose());
    this.watches?.clear();
  }
}
