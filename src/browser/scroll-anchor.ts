/** Whether an element is laid out: one in a skipped `content-visibility` block is not. */
const isLaidOut = (element: Element): boolean => element.checkVisibility({ contentVisibilityAuto: true });

/** The first element that starts in view, or else the innermost that reaches into it from above. */
function firstInView(parent: Element, view: DOMRect): Element | undefined {
  let reaching: Element | undefined;
  for (const child of parent.children) {
    const hasBox = isLaidOut(child);
    if (!hasBox && getComputedStyle(child).display !== 'contents') continue;
    const { top, bottom } = hasBox ? child.getBoundingClientRect() : { top: -Infinity, bottom: Infinity };
    if (top >= view.bottom) break;
    if (bottom <= view.top) continue;
    if (top >= view.top) return child;
    const inner = firstInView(child, view);
    if (inner && inner.getBoundingClientRect().top >= view.top) return inner;
    reaching = inner ?? (hasBox ? child : reaching);
  }
  return reaching;
}

/** Does the work of `overflow-anchor` for a scroller that holds a `WindowedList`. Call the result after each resize. */
export function holdPlace(scroller: HTMLElement, isWanted: () => boolean): () => void {
  const content = scroller.firstElementChild as HTMLElement;
  const offsetOf = (element: Element) => element.getBoundingClientRect().top - content.getBoundingClientRect().top;
  const blocks = content.getElementsByClassName('rows') as HTMLCollectionOf<HTMLElement>;
  let anchor: Element | undefined;
  let offset = 0;
  let scrollTop = 0;

  function restore(): void {
    if (!isWanted() || !scroller.scrollTop) return void (anchor = undefined);
    // After a jump the old anchor says nothing about what the reader sees.
    const isNear = Math.abs(scroller.scrollTop - scrollTop) < scroller.clientHeight;
    const shift = anchor && isNear && isLaidOut(anchor) ? Math.round(offsetOf(anchor) - offset) : 0;
    if (shift) scroller.scrollBy(0, shift);
    anchor = firstInView(content, scroller.getBoundingClientRect());
    offset = anchor ? offsetOf(anchor) : 0;
    ({ scrollTop } = scroller);
  }

  function settle(): void {
    restore();
    if (!anchor) return;
    // WebKit would give a block its true height too late in the frame for a correction to be painted with it.
    const view = scroller.getBoundingClientRect();
    const due = [...blocks].filter((block) => {
      const { top, bottom } = block.getBoundingClientRect();
      return !block.style.contentVisibility && top < view.top && bottom > view.top - view.height;
    });
    for (const block of due) block.style.contentVisibility = 'visible';
    if (due.length) restore();
  }

  content.style.setProperty('overflow-anchor', 'none');
  scroller.addEventListener('scroll', settle, { passive: true });
  return restore;
}
