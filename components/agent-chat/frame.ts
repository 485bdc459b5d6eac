import { html, nothing, render } from 'lit';
import { adopt } from '../../src/browser/adopt.js';
import { setAttributes } from '../../src/browser/attributes.js';
import { element } from '../../src/browser/element.js';
import type { AgentChat } from './agent-chat.js';
import { icon, iconButton } from './buttons.js';
import { Composer } from './composer.js';
import { floatingStyles } from './floating-styles.js';
import { headerStyles } from './header-styles.js';
import { renderProblem, renderSuggestions, renderWarning } from './prompts.js';

/**
 * The panel around a conversation. Its fixed elements are made by hand, since a page's first template takes longer to
 * prepare than the whole empty chat does to build.
 */
export class Frame {
  readonly composer: Composer;
  private readonly title = element('slot', { name: 'header' });
  private readonly heading = element('div', { class: 'heading' }, this.title);
  private readonly header = element('div', { part: 'header' }, this.heading);
  private readonly threads = element(
    'div',
    { class: 'threads', part: 'threads' },
    element('slot', { name: 'threads' }),
  );
  private readonly greeting = element('p', { dir: 'auto' });
  private readonly welcome = element(
    'div',
    { class: 'welcome', part: 'welcome' },
    element('slot', { name: 'avatar' }),
    element('slot', { name: 'welcome' }, this.greeting),
  );
  private readonly content = element('div', { class: 'content' }, this.welcome);
  readonly scroller = element(
    'div',
    { class: 'scroller', part: 'transcript', role: 'log', 'aria-live': 'off' },
    this.content,
  );
  private readonly footer = element('div', { class: 'footer' }, element('slot', { name: 'footer' }));
  private readonly body = element(
    'div',
    {},
    this.threads,
    element('div', { class: 'main' }, this.scroller, this.footer),
  );
  readonly panel = element('div', { part: 'panel' }, this.header, this.body);
  private readonly filledSlots = new Set<string>();
  private listing = false;

  constructor(private readonly chat: AgentChat) {
    const { panel } = this;
    this.composer = new Composer(chat, panel);
    this.footer.prepend(this.composer.form);
    panel.addEventListener('keydown', chat.floating.closeOnEscape);
    panel.addEventListener('focusin', () => void chat.transcript.prefetch());
    panel.addEventListener('slotchange', ({ target }) => this.noticeSlot(target as HTMLSlotElement));
    this.threads.addEventListener('agent-thread-select', () => {
      this.showThreads(false);
      void chat.updateComplete.then(() => chat.focus());
    });
  }

  render(isEmpty: boolean, suggestsMore: boolean): unknown[] {
    const { chat, listing } = this;
    const { words, floats, floating, open, client } = chat;
    const transcript = chat.transcript.value;
    const hasThreads = this.filledSlots.has('threads');
    const isTitled = floats || this.filledSlots.has('header');
    if (floats) adopt(chat.shadowRoot!, [floatingStyles]);
    if (isTitled || hasThreads) adopt(chat.shadowRoot!, [headerStyles]);
    setAttributes(this.panel, {
      class: `panel ${floats ? `floating ${chat.layout!.trim().toLowerCase()}` : ''} ${hasThreads ? 'threaded' : ''}`,
      role: floats ? 'dialog' : 'group',
      'aria-label': words.title,
      hidden: floats && !open,
    });
    setAttributes(this.header, { class: isTitled ? 'header' : 'header bare', hidden: !isTitled && !hasThreads });
    setAttributes(this.body, { class: listing ? 'body listing' : 'body' });
    setAttributes(this.threads, { hidden: !hasThreads });
    setAttributes(this.scroller, { 'aria-label': words.conversation, tabindex: isEmpty ? '-1' : '0' });
    setAttributes(this.welcome, { hidden: !isEmpty });
    render(words.title, this.title);
    render(words.initial, this.greeting);
    render(
      hasThreads
        ? html`<div class="threads-toggle">
            ${iconButton('menu', words.showThreads, () => this.showThreads(!listing), listing)}
          </div>`
        : nothing,
      this.header,
      { renderBefore: this.heading },
    );
    render(floats ? iconButton('close', words.closeChat, () => floating.toggle(false)) : nothing, this.header);
    render(isEmpty ? renderSuggestions(chat) : nothing, this.welcome);
    render(transcript?.node ?? chat.transcript.renderFallback(), this.content);
    render(
      [
        transcript && !transcript.follow.following
          ? html`<button
              type="button"
              class="icon-button jump"
              part="jump"
              aria-label=${words.jumpToEnd}
              @click=${() => this.jump()}
            >
              ${icon('down')}
            </button>`
          : nothing,
        renderWarning(chat),
        renderProblem(chat),
        suggestsMore && !isEmpty && client.status === 'idle' ? renderSuggestions(chat) : nothing,
      ],
      this.footer,
      { renderBefore: this.composer.form },
    );
    this.composer.update();
    return [
      floats
        ? html`<button
            type="button"
            class="icon-button send floating launcher"
            part="launcher"
            aria-haspopup="dialog"
            aria-label=${words.openChat}
            ?hidden=${open}
            @click=${() => floating.toggle(true)}
          >
            ${icon('chat')}
          </button>`
        : nothing,
      this.panel,
    ];
  }

  showThreads(listing: boolean): void {
    this.listing = listing;
    this.chat.requestUpdate();
  }

  private noticeSlot(slot: HTMLSlotElement): void {
    const { chat } = this;
    if (!/^(header|threads|avatar)$/.test(slot.name) || slot.getRootNode() !== chat.renderRoot) return;
    const [first] = slot.assignedElements();
    if (slot.name === 'avatar') chat.avatar = first;
    this.filledSlots[first ? 'add' : 'delete'](slot.name);
    chat.requestUpdate();
  }

  private jump(): void {
    const { follow } = this.chat.transcript.value!;
    follow.jump();
    follow.focus();
  }
}
