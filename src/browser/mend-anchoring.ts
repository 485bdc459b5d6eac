import { lazy } from '../lazy.js';

const anchorCode = lazy(() => import('./scroll-anchor.js'));

/** WebKit has no scroll anchoring, and Firefox's lets go when a `content-visibility` block comes into view. */
export async function mendAnchoring(scroller: HTMLElement, isWanted: () => boolean): Promise<(() => void) | undefined> {
  if (CSS.supports('(overflow-anchor: auto) and (not (-moz-appearance: none))')) return;
  // Without it the transcript only jumps, which is not worth an error.
  return (await anchorCode.load().catch(() => {}))?.holdPlace(scroller, isWanted);
}
