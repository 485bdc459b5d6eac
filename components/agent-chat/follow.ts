import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { mendAnchoring } from '../../src/browser/mend-anchoring.js';

const END_SLACK_PX = 2;
/** A reader who scrolls down aims at an end that streaming text keeps moving. */
const RETURN_SLACK_PX = 48;

/** Keeps the end of the transcript in view until the reader moves up. It measures only after the browser's layout. */
export class FollowController implements ReactiveController {
  following = true;
  private readonly observer = new ResizeObserver(() => this.noticeSize());
  private frame = 0;
  private observedTop = 0;
  private top = 0;
  private end = 0;
  private hasLeftEnd = false;
  private restorePlace?: () => void;

  constructor(
    private readonly host: ReactiveControllerHost,
    readonly scroller: HTMLElement,
  ) {
    scroller.addEventListener('scroll', () => this.noticeMove(scroller), { passive: true });
    // A wheel turn scrolls a frame later, and a pin in between would cancel it.
    scroller.addEventListener('wheel', ({ deltaY }) => deltaY < 0 && scroller.scrollTop > 0 && this.set(false), {
      passive: true,
    });
    // The browser would animate these, and rows that are drawn on the way cut the animation short.
    scroller.addEventListener('keydown', (event) => {
      if (!/^(Home|End)$/.test(event.key) || event.target !== scroller || event.shiftKey) return;
      event.preventDefault();
      if (event.key === 'End') this.jump();
      else scroller.scrollTop = 0;
    });
    // What the reader opens must stay where it is, however tall it turns out.
    scroller.addEventListener('click', ({ target }) => {
      if ((target as Element).closest('details:not([open]) > summary')) this.set(false);
    });
    scroller.addEventListener('toggle', () => requestAnimationFrame(() => this.noticeMove(scroller)), true);
    host.addController(this);
  }

  hostConnected(): void {
    this.top = 0;
    this.observe();
  }

  hostDisconnected(): void {
    this.observer.disconnect();
    cancelAnimationFrame(this.frame);
  }

  /** Follows again from the next change of size, with no layout now. */
  resume(): void {
    this.top = 0;
    this.set(true);
  }

  jump(): void {
    this.set(true);
    this.scroller.scrollTop = this.scroller.scrollHeight;
    this.top = this.scroller.scrollTop;
  }

  /** Takes the focus. That lays out the page, and a move that this causes is not the reader's. */
  focus(): void {
    this.scroller.focus({ preventScroll: true });
    if (this.following) this.jump();
  }

  private observe(): void {
    this.observer.observe(this.scroller);
    this.observer.observe(this.scroller.firstElementChild!);
  }

  private noticeSize(): void {
    const { scroller, observedTop } = this;
    this.restorePlace?.();
    this.noticeMove(scroller);
    if (this.following) this.jump();
    this.observedTop = this.top;
    if (Math.abs(this.top - observedTop) <= (this.following ? scroller.clientHeight / 2 : 0)) return;
    // Firefox lays out the rows that a move reveals later in this frame, and would report a loop to the page.
    this.observer.disconnect();
    this.frame = requestAnimationFrame(() => this.observe());
  }

  private noticeMove({ scrollTop, scrollHeight, clientHeight }: HTMLElement): void {
    const slack = scrollTop > this.top ? RETURN_SLACK_PX : END_SLACK_PX;
    const end = scrollHeight - clientHeight;
    const atEnd = end - scrollTop <= slack;
    // Content that shrinks pulls the view up, and may have grown a little again by the time that we hear of it.
    const isPulled = end < this.end && end - scrollTop < clientHeight;
    if (scrollTop < this.top && !atEnd && !isPulled) this.set(false);
    else if (atEnd && (scrollTop !== this.top || !scrollTop)) this.set(true);
    this.top = scrollTop;
    this.end = end;
  }

  private set(following: boolean): void {
    if (following === this.following) return;
    this.following = following;
    // The browser's scroll anchoring holds a reader's place, but would look like a move up while we follow.
    this.scroller.style.setProperty('overflow-anchor', following ? 'none' : 'auto');
    if (!this.hasLeftEnd)
      void mendAnchoring(this.scroller, () => !this.following).then((restore) => (this.restorePlace = restore));
    this.hasLeftEnd = true;
    this.host.requestUpdate();
  }
}
