import type { Field } from './secret-fields.js';

const ownText = (node: Node): string =>
  node instanceof Element
    ? node.matches('select, textarea, script, style')
      ? ''
      : Array.from(node.childNodes, ownText).join('')
    : node instanceof Text
      ? node.data
      : '';

/** What a user reads as the name of a field or a group of fields. */
export function labelOf(field: Element): string {
  const root = field.getRootNode() as Document;
  const named = field
    .getAttribute('aria-labelledby')
    ?.split(/\s+/)
    .flatMap((id) => root.getElementById(id) ?? []);
  const labels = named ?? [...((field as Field).labels ?? field.querySelectorAll(':scope > legend'))];
  const attributes = ['aria-label', 'label', 'title', 'placeholder'].map((name) => field.getAttribute(name));
  return (
    [labels.map(ownText).join(' '), ...attributes]
      .find((text) => text?.trim())
      ?.replace(/\s+/g, ' ')
      .trim() ?? ''
  );
}
