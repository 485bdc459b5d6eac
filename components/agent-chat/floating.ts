import type { ReactiveController } from 'lit';
import { emit } from '../../src/browser/events.js';
import type { AgentChat } from './agent-chat.js';
import { isComposing } from './keys.js';

const VIEWPORT_EVENTS = ['resize', 'scroll'];

function focusedElement(): HTMLElement | null {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return focused === document.body ? null : (focused as HTMLElement | null);
}

/** Opens and closes the popup and the sidebar: focus, Escape, and the room that a phone's keyboard leaves. */
export class FloatingController implements ReactiveController {
  private shown?: boolean;
  private opener?: HTMLElement | null;
  private hadFocus = false;
  private watching = false;

  constructor(private readonly chat: AgentChat) {
    chat.addController(this);
  }

  readonly closeOnEscape = (event: KeyboardEvent): void => {
    if (!this.shown || event.key !== 'Escape' || event.defaultPrevented || isComposing(event)) return;
    event.preventDefault();
    this.toggle(false);
  };

  /** While the panel covers the whole page, the focus must not go behind it. */
  readonly keepFocus = ({ target, relatedTarget }: FocusEvent): void => {
    const { chat } = this;
    if (!this.shown || !chat.open || !(relatedTarget instanceof Node)) return;
    if (chat.contains(relatedTarget) || chat.renderRoot.contains(relatedTarget)) return;
    if (this.find('.panel').offsetWidth < document.documentElement.clientWidth) return;
    this.find(this.find('.header').contains(target as Node) ? '.send' : '.header > button').focus();
  };

  toggle(open: boolean): void {
    this.chat.open = open;
    emit(this.chat, 'agent-toggle', { open });
  }

  hostUpdate(): void {
    const { chat } = this;
    if (chat.open && !this.shown && chat.hasUpdated) this.opener = focusedElement();
    this.hadFocus = !!this.shown && !chat.open && chat.matches(':focus-within');
  }

  hostUpdated(): void {
    const { chat } = this;
    const before = this.shown;
    this.shown = chat.floats && chat.open;
    this.watchViewport(this.shown && chat.isConnected);
    // A chat that starts open leaves the focus with the page.
    if (this.shown && before === false) chat.focus();
    if (this.hadFocus) (this.opener?.isConnected ? this.opener : this.find('.launcher'))?.focus();
  }

  hostDisconnected(): void {
    this.watchViewport(false);
  }

  handleEvent(): void {
    const { style } = this.find('.panel');
    const { height, offsetTop, scale } = visualViewport!;
    // A pinch zoom must magnify the panel, not shrink it.
    style.setProperty('--_viewport-height', scale > 1 ? '' : `${height}px`);
    style.setProperty('--_viewport-top', scale > 1 ? '' : `${offsetTop}px`);
  }

  private watchViewport(on: boolean): void {
    if (on === this.watching) return;
    this.watching = on;
    for (const type of VIEWPORT_EVENTS) visualViewport?.[on ? 'addEventListener' : 'removeEventListener'](type, this);
    if (on) this.handleEvent();
  }

  private find(selector: string): HTMLElement {
    return this.chat.renderRoot.querySelector(selector)!;
  }
}
