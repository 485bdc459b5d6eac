import type { ReactiveController } from 'lit';
import { emit } from '../../src/browser/events.js';
import { focusedElement } from '../../src/browser/focused-element.js';
import { lazy } from '../../src/lazy.js';
import type { AgentChat } from './agent-chat.js';
import { isComposing } from './keys.js';

const smallScreenCode = lazy(() => import('./small-screen.js'));

/** Opens and closes the popup and the sidebar: the focus goes in, and returns to where it was. */
export class FloatingController implements ReactiveController {
  private shown?: boolean;
  private opener?: HTMLElement | null;
  private hadFocus = false;
  private fitsPhones = false;

  constructor(private readonly chat: AgentChat) {
    chat.addController(this);
  }

  readonly closeOnEscape = (event: KeyboardEvent): void => {
    if (!this.shown || event.key !== 'Escape' || event.defaultPrevented || isComposing(event)) return;
    event.preventDefault();
    this.toggle(false);
  };

  toggle(open: boolean): void {
    this.chat.open = open;
    emit(this.chat, 'agent-toggle', { open });
  }

  hostUpdate(): void {
    const { chat } = this;
    if (chat.open && !this.shown && chat.hasUpdated && chat.floats) this.opener = focusedElement();
    this.hadFocus = !!this.shown && !chat.open && chat.matches(':focus-within');
  }

  hostUpdated(): void {
    const { chat } = this;
    const before = this.shown;
    this.shown = chat.floats && chat.open;
    if (this.shown && !this.fitsPhones) void this.fitPhones();
    // A chat that starts open leaves the focus with the page.
    if (this.shown && before === false) chat.focus();
    if (this.hadFocus)
      (this.opener?.isConnected ? this.opener : chat.renderRoot.querySelector<HTMLElement>('.launcher'))?.focus();
  }

  private async fitPhones(): Promise<void> {
    this.fitsPhones = true;
    try {
      const { SmallScreenController } = await smallScreenCode.load();
      new SmallScreenController(this.chat);
    } catch (error) {
      this.fitsPhones = false;
      this.chat.report(error, 'CHUNK_LOAD_FAILED');
    }
  }
}
