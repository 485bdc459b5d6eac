import { KitError } from '../errors.js';
import { plain } from '../json/values.js';
import { MAX_ROWS } from '../limits.js';
import { type CheckedComponent, Repeat, readAction } from './check-component.js';
import type { Accessibility, Action, Check, ChildRef, Role } from './component.js';
import { share } from './data-model.js';
import { Evaluation, type Scope } from './evaluation.js';
import { Binding, Call, isDynamic, mapEntries, toBoolean, toText } from './expression.js';
import { type JsonObject, isObject } from './messages.js';
import { type PropSchema, faultOf, flatten, propertyOf } from './prop-schema.js';
import { addRows, copiesOf } from './rows.js';
import type { Surface } from './surface.js';

export interface Resolved {
  props: JsonObject;
  checks: readonly Check[];
  accessibility: Accessibility;
}

/** Lets the renderer turn children and addresses into what its kind of view takes. */
export type RoleHandler = (role: Exclude<Role, 'action'>, value: unknown) => unknown;

export const UNRESOLVED: Resolved = { props: {}, checks: [], accessibility: {} };

/** Converts data to the type that a prop declares. What cannot be converted counts as missing. */
function convert(value: unknown, { type, enum: choices }: PropSchema): unknown {
  if (value == null) return type && !type.includes('null') ? undefined : value;
  if (choices) return choices.includes(value) ? value : undefined;
  if (type === 'string') return toText(value);
  if (type === 'boolean') return toBoolean(value);
  if (type === 'array') return Array.isArray(value) ? value : isObject(value) || value === '' ? undefined : [value];
  if (type === 'object') return isObject(value) ? value : undefined;
  if (type !== 'number' && type !== 'integer') return value;
  const number = typeof value === 'string' && value.trim() ? Number(value) : value;
  return Number.isFinite(number) ? number : undefined;
}

/** A component in one scope: its resolved props, checks and actions. */
export class BoundComponent extends Evaluation {
  resolved = UNRESOLVED;
  private checked!: CheckedComponent;
  /** What the user set on props that are bound to no path, and the agent's value that it hides. */
  private local?: Map<string, { value: unknown; hides: unknown }>;
  private rows?: WeakMap<Repeat, ChildRef[]>;
  private actions?: WeakMap<object, Action>;

  constructor(
    surface: Surface,
    private readonly id: string,
    scope: Scope,
    onChange: () => void,
    private readonly handleRole: RoleHandler,
    private readonly mayRepeat?: (componentId: string, length: number, copies: number) => boolean,
  ) {
    super(surface, scope, 'binding', onChange);
  }

  /** Brings `resolved` up to date. Whatever did not change keeps its identity, `resolved` included. */
  resolve(checked: CheckedComponent): Resolved {
    if (checked !== this.checked) {
      this.surface.reuse.count(checked.props);
      this.surface.reuse.count(checked.checks, false);
    }
    this.checked = checked;
    this.restart();
    const before = this.resolved;
    const props: JsonObject = {};
    let changed = before === UNRESOLVED;
    for (const name in { ...checked.schema.properties, ...checked.props, ...before.props }) {
      const value = this.resolveProp(name, before.props[name]);
      if (value !== undefined) props[name] = value;
      changed ||= value !== before.props[name];
    }
    const checks = checked.checks
      ? (share(before.checks, checked.checks.flatMap(this.runCheck, this)) as Check[])
      : UNRESOLVED.checks;
    const accessibility = checked.accessibility
      ? (share(before.accessibility, this.attempt(checked.accessibility) ?? {}) as Accessibility)
      : UNRESOLVED.accessibility;
    changed ||= checks !== before.checks || accessibility !== before.accessibility;
    return changed ? (this.resolved = { props, checks, accessibility }) : before;
  }

  set(name: string, value: unknown): void {
    const source = this.checked.props[name];
    if (source instanceof Binding) {
      try {
        this.surface.edits.writeForUser(
          source.pathIn(this.scope.path),
          value,
          this.resolved.props.variant === 'obscured',
        );
      } catch (error) {
        this.report(error);
      }
    } else {
      (this.local ??= new Map()).set(name, { value, hides: JSON.stringify(source) });
      this.invalidate();
    }
  }

  dispatch(name: string, context: JsonObject, userMessage?: unknown): void {
    this.surface.edits.markSent();
    this.surface.engine.sendAction(this.surface, {
      name,
      surfaceId: this.surface.id,
      sourceComponentId: this.id,
      timestamp: new Date().toISOString(),
      context: plain(context),
      ...(userMessage != null && { userMessage: toText(userMessage) }),
    });
  }

  report(error: unknown): void {
    this.surface.report(error, this.id);
  }

  private attempt(value: unknown): unknown {
    try {
      return this.evaluate(value);
    } catch (error) {
      this.report(error);
      return null;
    }
  }

  private resolveProp(name: string, before: unknown): unknown {
    const { schema, props } = this.checked;
    const local = this.local?.get(name);
    if (local && local.hides === JSON.stringify(props[name])) return local.value;
    this.local?.delete(name);
    const value = this.shape(props[name], propertyOf(schema, name) ?? {});
    return keepEqual(before, value);
  }

  private shape(source: unknown, declared: PropSchema): unknown {
    const root = this.checked.schema;
    let schema = flatten(declared, root);
    if (source === undefined) return schema.default;
    if (source instanceof Repeat) return this.handleRole('children', this.rowsOf(source));
    let value = isDynamic(source) ? this.attempt(source) : source;
    const options = (schema.anyOf ?? schema.oneOf)?.map((option) => flatten(option, root));
    if (options) schema = { a2ui: schema.a2ui, ...(options.find((option) => !faultOf(value, option)) ?? options[0]) };
    const role = schema.a2ui;
    if (role === 'action') return isObject(value) ? this.actionOf(value) : undefined;
    if (role === 'children') return this.handleRole(role, Array.isArray(value) ? value.map(toText) : []);
    if (role) return value == null || value === '' ? undefined : this.handleRole(role, toText(value));
    value = convert(value, schema);
    if (Array.isArray(value)) return value.map((item) => this.shape(item, schema.items ?? {}));
    if (!isObject(value)) return value === undefined ? schema.default : value;
    return mapEntries(value, (item, key) => [key, this.shape(item, propertyOf(schema, key) ?? {})]);
  }

  private rowsOf(repeat: Repeat): ChildRef[] {
    const items = this.read(repeat.items);
    const keys = isObject(items) && this.surface.dialect.protocol === '0.8' ? Object.keys(items) : undefined;
    let length = keys?.length ?? (Array.isArray(items) ? items.length : 0);
    if (length > MAX_ROWS) {
      this.report(new KitError('DATA_ERROR', `Its list is longer than the limit of ${MAX_ROWS} rows.`));
      length = MAX_ROWS;
    }
    const known = keys ? undefined : this.rows?.get(repeat);
    if (known?.length === length) return known;
    const list = repeat.items.pathIn(this.scope.path);
    if (this.mayRepeat?.(this.id, length, copiesOf(list, this.scope, this.surface.data)) === false) return known ?? [];
    this.surface.reuse.countRows(items, length);
    const rows = addRows(known?.slice(0, length) ?? [], repeat.componentId, list, length, keys);
    (this.rows ??= new WeakMap()).set(repeat, rows);
    return rows;
  }

  private runCheck({ condition, message }: { condition: unknown; message: unknown }): Check[] {
    const waitingBefore = this.waiting;
    const result = this.attempt(condition);
    const own: JsonObject = isObject(result) && 'valid' in result ? result : { valid: Boolean(result) };
    if (own.valid === true || this.waiting > waitingBefore) return [];
    const rule = this.attempt(message);
    const text = condition instanceof Call ? (rule ?? own.message) : (own.message ?? rule);
    const severity = own.severity === 'warning' || own.severity === 'info' ? own.severity : 'error';
    return [{ message: toText(text), severity }];
  }

  private actionOf(raw: JsonObject): Action {
    let action = this.actions?.get(raw);
    if (!action) (this.actions ??= new WeakMap()).set(raw, (action = (extra) => void this.act(raw, extra)));
    return action;
  }

  private async act(raw: JsonObject, extra: unknown): Promise<void> {
    const { surface } = this;
    try {
      const action = readAction(raw, surface.dialect);
      const evaluation = new Evaluation(surface, this.scope, 'action');
      await evaluation.settle(action, (result) => {
        if (action instanceof Call) return;
        const { name, context, userMessage } = result as JsonObject;
        // An action is often used as a listener, and the event is no context.
        const added = isObject(extra) && !('preventDefault' in extra) ? extra : {};
        this.dispatch(name as string, { ...(context as JsonObject), ...added }, userMessage);
      });
    } catch (error) {
      surface.report(error, this.id, undefined, true);
    }
  }
}

/** Like `share`, for props, which may hold elements and need no copy. */
function keepEqual(old: unknown, next: unknown): unknown {
  if (old === next || !old || !next || typeof old !== 'object' || old.constructor !== next.constructor) return next;
  if (Array.isArray(old)) {
    const items = next as unknown[];
    return old.length === items.length && old.every((item, i) => keepEqual(item, items[i]) === item) ? old : next;
  }
  if (Object.getPrototypeOf(old) !== Object.prototype) return next;
  const entries = Object.entries(old);
  return keepEqual(entries, Object.entries(next)) === entries ? old : next;
}
