// Helpers for tests that run in the browser.
import { sendKeys, sendMouse } from '@web/test-runner-commands';

export const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/** Waits until `read` returns something truthy, and returns that. */
export async function until(read, what = String(read)) {
  for (const deadline = Date.now() + 20_000; Date.now() < deadline; await frame()) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`Timed out waiting for ${what}`);
}

let stage;
afterEach(() => {
  stage?.remove();
  stage = undefined;
});

/** Puts markup or a node in the page until the test ends, and returns its first element. */
export function fixture(content) {
  stage ??= document.body.appendChild(document.createElement('main'));
  const holder = stage.appendChild(document.createElement('div'));
  if (typeof content === 'string') holder.innerHTML = content;
  else holder.append(content);
  return holder.firstElementChild;
}

/** Every match below `root`, through shadow roots. */
export function deepAll(root, selector) {
  const children = [...(root.shadowRoot?.children ?? []), ...root.children];
  return children.flatMap((child) => [...(child.matches(selector) ? [child] : []), ...deepAll(child, selector)]);
}

export const deep = (root, selector) => deepAll(root, selector)[0];

/** The text of a node as it is composed, through shadow roots and slots. */
export function deepText(node) {
  if (node instanceof Text) return node.data;
  const slotted = node.assignedNodes?.() ?? [];
  return (slotted.length ? slotted : [...(node.shadowRoot ?? node).childNodes]).map(deepText).join('');
}

/** A real mouse click in the middle of an element. */
export async function click(element) {
  element.scrollIntoView({ block: 'nearest' });
  await frame();
  const { x, y, width, height } = element.getBoundingClientRect();
  await sendMouse({ type: 'click', position: [Math.round(x + width / 2), Math.round(y + height / 2)] });
}

export const type = (text) => sendKeys({ type: text });
export const press = (key) => sendKeys({ press: key });

/** What axe finds in an element, as `rule: markup` lines. */
export async function axeFindings(element) {
  await import('axe-core/axe.min.js');
  const { violations } = await globalThis.axe.run(element);
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}
