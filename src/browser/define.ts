type ElementClass<T extends HTMLElement = HTMLElement> = new () => T;

// A shared symbol, so that a second copy of the kit recognises the first one's elements.
const OURS = Symbol.for('agentic-elements');
const tags = new Map<ElementClass, string>();

/** Defines a tag unless it is taken, and warns if another library took it. Does nothing on a server. */
export function define(tag: string, elementClass: ElementClass): void {
  if (typeof document === 'undefined') return;
  const owner = customElements.get(tag);
  if (!owner) {
    // A class can have only one tag.
    const unused = tags.has(elementClass) ? class extends elementClass {} : elementClass;
    customElements.define(tag, Object.assign(unused, { [OURS]: true }));
    tags.set(unused, tag);
  } else if (!(OURS in owner)) {
    console.warn(
      `agentic-elements: another library has defined <${tag}>. Use defineElements({ prefix }) to get ours under another name.`,
    );
  }
}

/** Creates one of our elements, whatever tag it has. If it has none, it gets a private one. */
export function create<T extends HTMLElement>(elementClass: ElementClass<T>): T {
  for (let n = 1; !tags.has(elementClass); n++) {
    if (!customElements.get(`agentic-element-${n}`)) define(`agentic-element-${n}`, elementClass);
  }
  return new elementClass();
}
