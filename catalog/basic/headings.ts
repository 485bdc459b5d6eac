import type { InlineContext } from '../../src/a2ui/component.js';
import { attribute } from '../dom.js';

const pending = new WeakSet<HTMLElement>();

function closeGaps(root: ParentNode): void {
  const open: { written: number; spoken: number }[] = [];
  let top: number | undefined;
  for (const heading of root.querySelectorAll('.text :is(h1, h2, h3, h4, h5, h6)')) {
    const written = Number(heading.localName[1]);
    top = Math.min(top ?? written, written);
    while (open.length && open.at(-1)!.written >= written) open.pop();
    const spoken = open.length ? open.at(-1)!.spoken + 1 : top;
    open.push({ written, spoken });
    attribute(heading, 'aria-level', spoken !== written && spoken);
  }
}

/** Agents pick heading levels for their size. This gives screen readers an outline that skips no level. */
export function outlineHeadings({ host }: InlineContext): void {
  if (pending.has(host)) return;
  pending.add(host);
  requestAnimationFrame(() => {
    pending.delete(host);
    closeGaps(host.shadowRoot!);
  });
}
