import type { Action, Instance } from '../../src/a2ui/component.js';
import { type JsonObject, asText, plain } from '../../src/json/values.js';
import type { View } from '../../src/view.js';
import type { Setting } from './props.js';
import { refusalOf } from './safety.js';

/** How a component's props reach an element. Each map is keyed by prop name. */
export interface Wiring {
  tag: string;
  settings: Map<string, Setting>;
  slots: Map<string, string>;
  events: Map<string, string>;
  /** Turns the component's props into those that the maps name. */
  adapt(props: JsonObject): JsonObject;
  /** The page's own additions, which are set as they are. */
  map?(props: JsonObject): JsonObject;
}

type Target = HTMLElement & JsonObject;

/** What a user can change on an element. */
const TWO_WAY = ['value', 'checked', 'selected', 'open', 'expanded'];

/** An event's `detail`, if it is plain data. */
function detailOf(event: Event): JsonObject {
  try {
    const { detail } = event as CustomEvent<unknown>;
    return detail == null || event instanceof UIEvent ? {} : { detail: plain(detail) };
  } catch {
    return {};
  }
}

class ElementView {
  private readonly element: Target;
  private readonly messages = document.createElement('small');
  /** The element's own values, to put back when a prop goes. */
  private readonly originals = new Map<string, unknown>();
  private props: JsonObject = {};
  private added: JsonObject = {};
  private instance!: Instance;
  private mediaHosts?: string;
  private touched = false;

  constructor(
    private readonly wiring: Wiring,
    private readonly host: HTMLElement,
    props: JsonObject,
  ) {
    this.element = document.createElement(wiring.tag) as Target;
    for (const type of new Set(['input', 'change', 'focusout', ...wiring.events.values()])) {
      this.element.addEventListener(type, (event) => this.hear(event));
    }
    this.messages.role = 'status';
    this.messages.style.setProperty('display', 'block');
    this.messages.style.setProperty('color', 'var(--_danger)');
    this.update(props);
    host.prepend(this.element);
  }

  update(given: JsonObject): void {
    const { wiring, props: before } = this;
    const props = (this.props = wiring.adapt(given));
    const added = wiring.map?.(given) ?? {};
    this.instance = given.a2ui as Instance;
    const hasNewHosts = this.mediaHosts !== this.instance.mediaHosts;
    this.mediaHosts = this.instance.mediaHosts;
    for (const [name, setting] of wiring.settings) {
      const isDue = props[name] !== before[name] || (hasNewHosts && setting.isUnclear && props[name] !== undefined);
      if (isDue && !(name in added)) this.set(setting, props[name]);
    }
    for (const [name, value] of Object.entries({ ...this.added, ...added })) {
      const next = name in added ? value : undefined;
      if (next !== this.added[name]) this.set({ schema: {}, property: name }, next);
    }
    this.added = added;
    for (const [name, slot] of wiring.slots) if (props[name] !== before[name]) this.fill(slot, props[name]);
    this.showChecks();
  }

  destroy(): void {
    this.element.remove();
    this.messages.remove();
  }

  private set(setting: Setting, given: unknown): void {
    const { element, originals } = this;
    const { property, attribute } = setting;
    const refusal = [given]
      .flat()
      .map((each) => refusalOf(asText(each), setting, this.mediaHosts))
      .find(Boolean);
    if (refusal) this.instance.report(new Error(`"${property ?? attribute}" is withheld: it is ${refusal}.`));
    const value = refusal ? undefined : given;
    // Until the element is defined, a property would hide its accessor.
    if (property && (property in element || !attribute)) {
      if (!originals.has(property)) originals.set(property, element[property]);
      const next = value ?? originals.get(property);
      if (element[property] !== next) element[property] = next;
    } else if (value == null || value === false) element.removeAttribute(attribute!);
    else element.setAttribute(attribute!, value === true ? '' : asText(value));
  }

  private fill(slot: string, value: unknown): void {
    const children = [value ?? []].flat() as HTMLElement[];
    const present = [...this.element.children].filter((child) => child.slot === slot);
    if (slot) for (const child of children) child.slot = slot;
    // Children that are in place stay put, and so keep their focus.
    const firstMoved = children.findIndex((child, at) => child !== present[at]);
    if (firstMoved >= 0) for (const child of children.slice(firstMoved)) this.element.append(child);
  }

  private hear(event: Event): void {
    const { element, wiring, props } = this;
    const isFromChild = (event.target as Element).closest('.a2ui-child')?.parentElement === element;
    if (isFromChild && event.type !== 'click') return;
    this.touched ||= /^(input|change|focusout)$/.test(event.type);
    const state: JsonObject = {};
    for (const name of TWO_WAY) {
      const value = element[wiring.settings.get(name)?.property ?? ''];
      if (value === undefined) continue;
      state[name] = value;
      if (/^(click|focus|blur)/.test(event.type)) continue;
      if (value !== props[name]) this.instance.set(name, value);
    }
    this.showChecks();
    if (this.instance.checks.some(({ severity }) => severity === 'error') && event.type === 'click') return;
    const extra = event.type === 'click' ? {} : { ...plain(state), ...detailOf(event) };
    for (const [name, type] of wiring.events) if (type === event.type) (props[name] as Action | undefined)?.(extra);
  }

  /** An input's checks show once it has been used, and a button's at once. */
  private showChecks(): void {
    const isDue = this.touched || this.wiring.events.has('onClick');
    const text = isDue ? this.instance.checks.map(({ message }) => message).join(' ') : '';
    if (text !== this.messages.textContent) this.messages.textContent = text;
    if (!text) this.messages.remove();
    else if (!this.messages.parentNode) this.host.append(this.messages);
  }
}

export const elementView = (wiring: Wiring): View<JsonObject> => ({
  mount: (host, props) => new ElementView(wiring, host, props),
});
