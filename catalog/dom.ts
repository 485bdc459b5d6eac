import { type CSSResult, render } from 'lit';
import type { InlineContext, InlineView } from '../src/a2ui/component.js';
import { setAttributes } from '../src/browser/attributes.js';

/** Makes an element whose class and part share one name. */
export function part<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  name: string,
  parent?: Element,
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  element.className = name;
  element.setAttribute('part', name);
  parent?.append(element);
  return element;
}

/** Sets an attribute, or removes it when there is no value. An equal value touches nothing. */
export function attribute(element: Element, name: string, value: string | number | false | undefined): void {
  setAttributes(element, { [name]: value !== undefined && value !== false && value !== '' && String(value) });
}

export function setText(element: Element, text = ''): void {
  const { firstChild } = element;
  if (!(firstChild instanceof Text)) element.textContent = text;
  else if (firstChild.data !== text) firstChild.data = text;
}

/** A view drawn by a template, for components that are too rare on a surface for its cost to matter. */
export const templated = <P>(
  name: string,
  styles: CSSResult | CSSResult[],
  template: (props: P, context: InlineContext, element: HTMLElement) => unknown,
): InlineView<P> => ({
  styles,
  create(context) {
    const element = part('div', name);
    element.role = 'group';
    return { element, update: (props) => void render(template(props, context, element), element) };
  },
});
