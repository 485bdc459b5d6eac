import { fixture } from '../../../test/support/dom.js';
import { tokens } from '../tokens.js';
import { Markdown, markdownChunk } from './index.js';

/** A renderer inside a shadow root on the page. */
export async function mount(options = {}) {
  await markdownChunk.load();
  const owner = fixture('<div></div>');
  const root = owner.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [tokens.styleSheet];
  const container = root.appendChild(document.createElement('div'));
  const errors = [];
  const markdown = new Markdown(container, { owner, onError: (error) => errors.push(error), ...options });
  const show = async (text, final = true) => {
    markdown.update(text, final);
    await markdown.updateComplete;
    return container;
  };
  return { owner, root, container, markdown, errors, show };
}

export const draw = async (text, options) => (await mount(options)).show(text);

export const texts = (container, selector) => [...container.querySelectorAll(selector)].map((node) => node.textContent);

/** Markup with attributes in a fixed order. */
export function shape(node) {
  if (node instanceof Text) return node.data;
  if (node instanceof Comment) return '';
  const attributes = [...node.attributes].map(({ name, value }) => ` ${name}="${value}"`).sort();
  return `<${node.localName}${attributes.join('')}>${[...node.childNodes].map(shape).join('')}</>`;
}
