import { KitError, messageOf } from '../errors.js';
import { type CheckedComponent, checkComponent } from './check-component.js';
import { DataModel, share } from './data-model.js';
import { Edits } from './edits.js';
import type { Engine } from './engine.js';
import type { Dialect } from './expression.js';
import { type JsonObject, invalid, isObject } from './messages.js';
import { Reuse } from './reuse.js';

export interface StoredComponent {
  raw: JsonObject;
  /** Its place in the message that brought it. */
  index: number;
  /** Absent if it cannot be drawn. */
  checked?: CheckedComponent;
  /** What has been reported about this version of it. */
  problems?: Set<string>;
}

/** One surface's components and data. */
export class Surface {
  readonly data = new DataModel();
  readonly components = new Map<string, StoredComponent>();
  readonly edits = new Edits(this.data);
  readonly reuse = new Reuse();
  readonly lifetime = new AbortController();
  /** A v0.8 surface has none until `beginRendering`. */
  rootId?: string;
  catalogId?: string;
  theme?: JsonObject;
  sendDataModel = false;
  /** Tells the renderer that a component changed. */
  onComponent?: (id: string) => void;

  constructor(
    readonly engine: Engine,
    readonly id: string,
    readonly dialect: Dialect,
  ) {}

  /** Stores components by id, and returns their ids. One that is resent unchanged costs only the comparison. */
  update(components: unknown): Set<string> {
    if (!Array.isArray(components) || !components.length) {
      invalid('"components" must be a list of at least one component.');
    }
    const ids = new Set<string>();
    for (const raw of components as unknown[]) {
      if (!isObject(raw) || typeof raw.id !== 'string') continue;
      if (ids.has(raw.id)) throw new KitError('INTEGRITY_ERROR', `The component id "${raw.id}" is used twice.`);
      ids.add(raw.id);
    }
    components.forEach((given: unknown, index) => {
      const id = isObject(given) && typeof given.id === 'string' ? given.id : undefined;
      try {
        if (id === undefined) invalid(`Component ${index} needs an "id".`);
        const before = this.components.get(id)?.raw;
        const raw = share(before, given) as JsonObject;
        if (raw === before) return;
        const stored = { raw, index };
        this.components.set(id, stored);
        this.check(id, stored);
      } catch (error) {
        this.report(error, id, `/components/${index}`);
      }
    });
    return ids;
  }

  /** Checks everything again, after the catalogs changed. */
  recheck(): void {
    this.components.forEach((stored, id) => this.check(id, stored));
  }

  remove(id: string): void {
    this.components.delete(id);
    this.onComponent?.(id);
  }

  /** Reports a fault. One of a component is reported once, however many rows show it, unless `again` is set. */
  report(error: unknown, componentId?: string, path?: string, again = false): void {
    const cause = messageOf(error);
    const stored = componentId === undefined ? undefined : this.components.get(componentId);
    if (stored?.problems?.has(cause) && !again) return;
    if (stored) (stored.problems ??= new Set()).add(cause);
    this.engine.sendError(this.dialect, {
      code: error instanceof KitError ? error.code : 'RENDER_ERROR',
      message: `Surface "${this.id}"${componentId === undefined ? '' : `, component "${componentId}"`}: ${cause}`,
      surfaceId: this.id,
      componentId,
      path: path ?? (stored && `/components/${stored.index}`),
    });
  }

  private check(id: string, stored: StoredComponent): void {
    const { raw, index } = stored;
    const wasMissing = !stored.checked;
    stored.checked = undefined;
    this.onComponent?.(id);
    try {
      if (typeof raw.component !== 'string') invalid('"component" must name a type.');
      const own = this.dialect.protocol === '1.0' ? (raw['@catalogId'] ?? raw.catalogId) : undefined;
      const definition = this.engine.catalogs.componentNamed((own as string) ?? this.catalogId, raw.component);
      const checked = checkComponent(raw, definition, this.dialect);
      if (!checked.rejected) stored.checked = checked;
      // A type that has been registered since is no fault now.
      if (wasMissing && !checked.problems.length) stored.problems = undefined;
      for (const { code, prop, message } of checked.problems) {
        this.report(new KitError(code, message), id, `/components/${index}/${prop}`);
      }
    } catch (error) {
      this.report(error, id, `/components/${index}/component`);
    }
  }
}
