import { arrange } from '../windowed-list.js';

/** Holds the drawn `child` or `children` of a catalog component, for a framework to project as its default content. */
export class ChildrenHolder {
  readonly element = document.createElement('div');

  constructor() {
    this.element.style.display = 'contents';
  }

  update(props: object): void {
    const { child, children } = props as Record<string, unknown>;
    const nodes = [child, children].flat().filter((node) => node instanceof Element);
    const { element } = this;
    for (const node of Array.from(element.children)) if (!nodes.includes(node)) node.remove();
    arrange(element, nodes);
  }

  /** A `ref` callback for the element that stands for the content. */
  readonly attach = (parent: unknown): void => {
    if (parent instanceof Element && this.element.parentNode !== parent) parent.append(this.element);
  };
}
