import type { ReactiveController } from 'lit';
import type { AgentChat } from './agent-chat.js';

/** What a popup or sidebar needs when it fills a phone's screen: to fit above the keyboard, and to hold the focus. */
export class SmallScreenController implements ReactiveController {
  private readonly panel: HTMLElement;
  private listening?: AbortController;

  constructor(private readonly chat: AgentChat) {
    this.panel = chat.frame!.panel;
    this.panel.addEventListener('focusout', (event) => this.keepFocus(event));
    chat.addController(this);
  }

  hostConnected(): void {
    const { signal } = (this.listening = new AbortController());
    for (const type of ['resize', 'scroll']) visualViewport!.addEventListener(type, () => this.fit(), { signal });
    this.fit();
  }

  hostDisconnected(): void {
    this.listening?.abort();
  }

  private fit(): void {
    const { height, offsetTop, scale } = visualViewport!;
    // A pinch zoom must magnify the panel, not shrink it.
    this.panel.style.setProperty('--_viewport-height', scale > 1 ? '' : `${height}px`);
    this.panel.style.setProperty('--_viewport-top', scale > 1 ? '' : `${offsetTop}px`);
  }

  private keepFocus({ target, relatedTarget }: FocusEvent): void {
    const { chat, panel } = this;
    if (!chat.floats || !chat.open || !(relatedTarget instanceof Node)) return;
    if (chat.contains(relatedTarget) || chat.renderRoot.contains(relatedTarget)) return;
    if (panel.offsetWidth < document.documentElement.clientWidth) return;
    const leavesAtTop = panel.querySelector('.header')!.contains(target as Node);
    panel.querySelector<HTMLElement>(leavesAtTop ? '.send' : '.header button')!.focus();
  }
}
