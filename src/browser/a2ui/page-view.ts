import type { ChildRef, Instance } from '../../a2ui/component.js';
import type { JsonObject } from '../../a2ui/messages.js';
import type { PropSchema } from '../../a2ui/prop-schema.js';
import { furtherUse } from '../../a2ui/rows.js';
import type { MountedView, View } from '../../view.js';
import { mountView, slotView } from '../views.js';
import type { Row } from '../windowed-list.js';
import { Stage } from './stage.js';

const setterOf = (prop: string): string => `set${prop[0]!.toUpperCase()}${prop.slice(1)}`;

/**
 * Props become properties, and children go in the slot of their name as well (`child` and `children` in the default
 * one). `value` and `checked` are read back on `input` and `change`, as for a native control.
 */
const elementView = (tag: string, childHosts: WeakSet<object>): View<JsonObject> => ({
  mount(host, first) {
    const element = document.createElement(tag) as HTMLElement & JsonObject;
    let current: JsonObject = {};
    const update = (props: JsonObject): void => {
      for (const [name, value] of Object.entries(props)) {
        if (value === current[name] && name !== 'a2ui') continue;
        const children = [value].flat().filter((each) => childHosts.has(each as object)) as HTMLElement[];
        if (name !== 'child' && name !== 'children') children.forEach((child) => (child.slot = name));
        const present = [...element.children].filter((child) => children.includes(child as HTMLElement));
        const inPlace = children.findIndex((child, at) => child !== present[at]);
        if (inPlace >= 0) element.append(...children.slice(inPlace));
        // `children` is read-only on an element, and methods such as `setAttribute` must stay.
        if (name !== 'children' && !(typeof value === 'function' && name in Element.prototype)) element[name] = value;
      }
      current = props;
    };
    const readBack = (event: Event): void => {
      if (event.target !== element) return;
      for (const name of ['value', 'checked']) {
        if (name in current && element[name] !== current[name]) (current.a2ui as Instance).set(name, element[name]);
      }
    };
    element.addEventListener('input', readBack);
    element.addEventListener('change', readBack);
    update(first);
    host.append(element);
    return { update, destroy: () => element.remove() };
  },
});

/** A page's own view of a component: in the light DOM, with each child as an element that it can put anywhere. */
export class PageView {
  /** Holds the view, and takes its weight and accessibility. */
  element!: HTMLElement;
  slot!: HTMLSlotElement;
  private mounted?: MountedView<JsonObject>;
  private children = new Map<string, { host: HTMLElement; row: Row }>();
  private earlier: typeof this.children = new Map();
  private readonly childHosts = new WeakSet<object>();
  private readonly setters: JsonObject = {};

  constructor(
    private readonly view: View<JsonObject>,
    private readonly schema: PropSchema,
    private readonly instance: Instance,
    private readonly owner: Element,
    private readonly draw: (ref: ChildRef, stage: Stage) => Row,
  ) {
    for (const [name, { a2ui }] of Object.entries(schema.properties ?? {})) {
      if (!a2ui) this.setters[setterOf(name)] = (value: unknown) => instance.set(name, value);
    }
  }

  /** Runs `resolve`, and drops the children that it did not ask for. */
  collect<T>(resolve: () => T): T {
    [this.earlier, this.children] = [this.children, new Map()];
    const resolved = resolve();
    for (const [key, { host, row }] of this.earlier) {
      if (this.children.has(key)) continue;
      row.destroy();
      host.remove();
    }
    this.earlier.clear();
    return resolved;
  }

  child(ref: ChildRef): HTMLElement {
    let key = ref;
    for (let count = 1; this.children.has(key); count++) key = furtherUse(ref, count);
    let child = this.earlier.get(key);
    if (!child) {
      const stage = Stage.island();
      child = { host: stage.root.host as HTMLElement, row: this.draw(ref, stage) };
      child.host.className = 'a2ui-child';
      stage.root.append(child.row.node);
      this.childHosts.add(child.host);
    }
    this.children.set(key, child);
    return child.host;
  }

  update(values: JsonObject): void {
    const { view, instance } = this;
    const absent = Object.fromEntries(Object.keys(this.schema.properties ?? {}).map((name) => [name, undefined]));
    const props = { ...this.setters, ...absent, ...values, a2ui: instance };
    if (this.mounted) return this.mounted.update(props);
    const report = (error: unknown): void => instance.report(error);
    const mount = (host: HTMLElement): MountedView<JsonObject> => {
      this.element = host;
      return mountView(typeof view === 'string' ? elementView(view, this.childHosts) : view, host, props, report);
    };
    const slotted = slotView<JsonObject>({ mount }, this.owner, props, report);
    this.mounted = slotted;
    this.slot = slotted.slot;
  }

  destroy(): void {
    this.mounted?.destroy();
    this.children.forEach(({ row }) => row.destroy());
  }
}
