/** Brings an element's attributes up to date, and touches none that is right. `false` and `undefined` remove one. */
export function setAttributes(element: Element, attributes: Record<string, string | boolean | undefined>): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value !== 'string') element.toggleAttribute(name, !!value);
    else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}
