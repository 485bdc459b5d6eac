import { BoundComponent, type Resolved, UNRESOLVED } from '../../a2ui/bound-component.js';
import type { CheckedComponent } from '../../a2ui/check-component.js';
import type { AnyComponent, AnyInlineView, ChildRef, InlineInstance, Role } from '../../a2ui/component.js';
import { ROOT_SCOPE, type Scope } from '../../a2ui/evaluation.js';
import type { JsonObject } from '../../a2ui/messages.js';
import { readRef } from '../../a2ui/rows.js';
import { KitError } from '../../errors.js';
import type { Lazy } from '../../lazy.js';
import { MAX_TREE_DEPTH } from '../../limits.js';
import type { View } from '../../view.js';
import { judgeMedia, safeLink } from '../url-policy.js';
import type { Row } from '../windowed-list.js';
import { applyAccessibility } from './accessibility.js';
import { ComponentContext } from './component-context.js';
import { PageView } from './page-view.js';
import type { Stage } from './stage.js';
import type { SurfaceView } from './surface-view.js';
import { checkLength } from './workload.js';

/** A2UI forbids `//host`, which looks like a local path and is not. */
const NO_SCHEME = /^\s*[/\\]{2}/;

const isLazy = (view: unknown): view is Lazy<unknown> => typeof view === 'object' && 'load' in view!;

/** One place in the tree. Its node is a comment until its component has arrived, been checked and loaded its view. */
export class DrawnComponent implements Row {
  node!: ChildNode;
  readonly id: string;
  readonly scope: Scope;
  /** The component and its data item. No two on one branch may share it. */
  readonly key: string;
  readonly bound: BoundComponent;
  definition?: AnyComponent;
  private readonly depth: number;
  private readonly scopeKey: string;
  private view?: unknown;
  private context?: ComponentContext;
  private inline?: InlineInstance<JsonObject>;
  private page?: PageView;
  private shown: Resolved = UNRESOLVED;
  private shownSettings?: object;
  private state: 'live' | 'refused' | 'destroyed' = 'live';

  constructor(
    private readonly owner: SurfaceView,
    ref: ChildRef,
    private readonly stage: Stage,
    readonly parent?: DrawnComponent,
  ) {
    ({ id: this.id, scope: this.scope } = readRef(ref, parent?.scope ?? ROOT_SCOPE));
    this.depth = (parent?.depth ?? 0) + 1;
    this.scopeKey = parent?.scope === this.scope ? parent.scopeKey : this.scope.path.join('\0');
    this.key = `${this.id}\0${this.scopeKey}`;
    const invalidate = (): void => owner.environment.schedule(this);
    this.bound = new BoundComponent(
      owner.surface,
      this.id,
      this.scope,
      invalidate,
      (role, value) => this.handleRole(role, value),
      owner.mayRepeat,
    );
    const fault = this.faultOfBranch();
    if (!owner.add(this) || fault) this.state = 'refused';
    if (fault) this.bound.report(fault);
    this.refresh();
    this.node ??= new Comment();
  }

  refresh(): void {
    if (this.state !== 'live') return;
    const checked = this.owner.surface.components.get(this.id)?.checked;
    this.definition = checked?.definition;
    try {
      const view = checked && this.viewOf(checked.definition);
      if (view !== this.view) this.clear();
      if (!view) return;
      if (!this.view) this.mount(view, checked);
      this.update(checked);
    } catch (error) {
      this.clear();
      this.bound.report(error);
    }
  }

  destroy(): void {
    this.state = 'destroyed';
    this.owner.remove(this);
    this.bound.dispose();
    this.unmount();
  }

  private faultOfBranch(): KitError | undefined {
    if (this.depth > MAX_TREE_DEPTH) {
      return new KitError('RECURSION_LIMIT_EXCEEDED', `It lies deeper than the limit of ${MAX_TREE_DEPTH} levels.`);
    }
    for (let above = this.parent; above; above = above.parent) {
      if (above.id === this.id && above.key === this.key)
        return new KitError('CYCLIC_REFERENCE', 'It contains itself.');
    }
    return undefined;
  }

  private viewOf({ name, inline, view, allowedParents }: AnyComponent): unknown {
    const above = this.parent?.definition;
    const parentName = above?.name ?? 'Surface';
    if (allowedParents?.includes(parentName) === false) {
      throw new KitError('UNALLOWED_PARENT', `${name} may not stand in ${parentName}.`);
    }
    if (above?.allowedChildren?.includes(name) === false) {
      throw new KitError('UNALLOWED_CHILD', `${parentName} may not hold ${name}.`);
    }
    const given = inline ?? view;
    if (!isLazy(given)) return given;
    if (!given.value) {
      const { bound } = this;
      const loading = given.load().then(bound.invalidate.bind(bound), bound.report.bind(bound));
      this.owner.environment.waitFor(loading);
    }
    return given.value;
  }

  private mount(view: unknown, { definition, schema }: CheckedComponent): void {
    const draw = (ref: ChildRef, stage = this.stage): Row => new DrawnComponent(this.owner, ref, stage, this);
    this.view = view;
    this.context = new ComponentContext(this.id, this.bound, this.owner.environment, draw);
    if (definition.inline) {
      this.stage.adopt((view as AnyInlineView).styles);
      this.inline = (view as AnyInlineView).create(this.context);
    } else {
      this.page = new PageView(view as View<JsonObject>, schema, this.context, this.stage.root.host, draw);
    }
  }

  private update(checked: CheckedComponent): void {
    const { bound, inline, page, shown } = this;
    const context = this.context!;
    const { settings } = this.owner.environment;
    const resolved = page ? page.collect(() => bound.resolve(checked)) : bound.resolve(checked);
    const weightChanged = context.weight !== checked.weight;
    if (resolved === shown && settings === this.shownSettings && !weightChanged) return;
    if (inline && !this.owner.workload.count(checked.definition.name, resolved.props, shown.props))
      inline.element.toggleAttribute('data-deferred', true);
    this.shown = resolved;
    this.shownSettings = settings;
    context.weight = checked.weight;
    inline?.update(resolved.props, shown.props);
    page?.update(resolved.props);

    const { element } = (inline ?? page)!;
    if (weightChanged) {
      element.style.flex = String(checked.weight ?? '');
      element.style.minWidth = checked.weight ? '0' : '';
    }
    if (resolved.accessibility !== shown.accessibility) {
      const control = inline?.control === undefined ? element : inline.control;
      applyAccessibility(element, control, resolved.accessibility, shown.accessibility);
      if (page) element.role = resolved.accessibility.label ? 'group' : null;
    }
    this.show(page?.slot ?? element);
  }

  private handleRole(role: Role, value: unknown): unknown {
    const { page } = this;
    if (role === 'child') return page ? page.child(value as ChildRef) : value;
    if (role === 'children' && page) checkLength(value as ChildRef[]);
    if (role === 'children') return page ? (value as ChildRef[]).map((ref) => page.child(ref)) : value;
    const address = value as string;
    const { action } = judgeMedia(address, this.owner.environment.settings.mediaHosts);
    if (role === 'link' ? safeLink(address) : action !== 'refuse' && !NO_SCHEME.test(address)) {
      return role === 'media' && page && action === 'ask' ? undefined : address;
    }
    this.bound.report(new KitError('URL_NOT_ALLOWED', `The address "${address.slice(0, 100)}" is not allowed.`));
    return undefined;
  }

  private show(node: ChildNode): void {
    if (node !== this.node) this.node?.replaceWith(node);
    this.node = node;
  }

  private clear(): void {
    if (!this.view) return;
    this.show(new Comment());
    this.unmount();
    this.bound.resolved = this.shown = UNRESOLVED;
  }

  private unmount(): void {
    try {
      this.context?.destroy();
      (this.inline ?? this.page)?.destroy?.();
    } catch (error) {
      this.bound.report(error);
    }
    this.view = this.context = this.inline = this.page = undefined;
  }
}
