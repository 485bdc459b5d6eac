import type { ContentPart } from '@ag-ui/core';
import { html, nothing, type TemplateResult } from 'lit';
import type { Content } from '../../src/agent/types.js';
import { lazy } from '../../src/lazy.js';
import type { AgentChat } from './agent-chat.js';
import type { Attachments } from './attachments.js';
import { iconButton } from './buttons.js';
import { submitOnEnter } from './keys.js';

const attachmentCode = lazy(() => import('./attachments.js'));

/** A message's content: its text alone, or that and its files as parts. Indentation stays, for pasted code. */
export function contentOf(typed: string, files: ContentPart[]): Content {
  const text = typed.replace(/^\s*\n/, '').trimEnd();
  if (!files.length) return text;
  return text ? [{ type: 'text', text }, ...files] : files;
}

/** The form that the user writes in. Its textarea holds the draft, so that typing renders nothing. */
export class Composer {
  private attachments?: Attachments;
  private hasText = false;
  private dropping = false;
  /** Batches of files that wait for the attachment code. */
  private arriving = 0;

  constructor(private readonly chat: AgentChat) {}

  get textarea(): HTMLTextAreaElement | null {
    return this.chat.renderRoot?.querySelector('.entry textarea');
  }

  private get canSend(): boolean {
    return (this.hasText || !!this.attachments?.count) && !this.arriving && !this.attachments?.busy;
  }

  /** Takes files that are dragged over the chat or dropped on it. */
  readonly handleDrag = (event: DragEvent): void => {
    if (this.chat.noAttachments || !event.dataTransfer?.types.includes('Files')) return;
    const dropping = event.type === 'dragover';
    if (dropping !== this.dropping) this.chat.requestUpdate();
    this.dropping = dropping;
    if (event.type === 'drop' && !event.defaultPrevented) void this.attach(event.dataTransfer.files);
    event.preventDefault();
  };

  render(running: boolean): TemplateResult {
    const { words, noAttachments, accept } = this.chat;
    const action = running ? words.stop : words.send;
    return html`<form
      class="composer ${this.dropping ? 'dropping' : ''}"
      part="composer"
      @submit=${(event: Event) => this.submit(event)}
    >
      ${this.attachments?.render()}
      <div class="entry">
        ${noAttachments ? nothing : html`<input type="file" multiple hidden accept=${accept ?? nothing} @change=${(event: Event) => this.takeChosen(event.target as HTMLInputElement)} /><button type="button" class="icon-button" part="icon-button" aria-label=${words.attach} title=${words.attach} @click=${() => this.chat.renderRoot.querySelector<HTMLElement>('[type=file]')!.click()}><span class="glyph plus"></span></button>`}
        <slot name="composer-start"></slot>
        <textarea
          part="input"
          rows="1"
          dir=${this.hasText ? 'auto' : nothing}
          enterkeyhint="send"
          aria-label=${words.message}
          placeholder=${words.placeholder}
          @keydown=${submitOnEnter}
          @input=${() => this.noticeText()}
          @paste=${(event: ClipboardEvent) => this.paste(event)}
        ></textarea>
        <slot name="composer-end"></slot>
        ${running && this.canSend ? iconButton('send', words.send, () => this.submit()) : nothing}
        <button
          type="button"
          class="icon-button send"
          part="send"
          aria-label=${action}
          title=${action}
          aria-disabled=${!running && !this.canSend}
          @click=${(event: MouseEvent) => (running ? this.stop(event) : this.submit())}
        >
          <span class="glyph ${running ? 'square' : 'arrow'}"></span>
        </button>
      </div>
    </form>`;
  }

  private stop({ detail }: MouseEvent): void {
    // The second half of a double click on Send lands here.
    if (detail < 2) this.chat.stop();
  }

  private submit(event?: Event): void {
    event?.preventDefault();
    this.noticeText();
    if (!this.canSend) return;
    const textarea = this.textarea!;
    void this.chat.send(contentOf(textarea.value, this.attachments?.take() ?? []));
    textarea.value = '';
    textarea.focus();
    this.noticeText();
    this.chat.requestUpdate();
  }

  private noticeText(): void {
    const textarea = this.textarea!;
    const hasText = /\S/.test(textarea.value);
    if (hasText !== this.hasText) this.chat.requestUpdate();
    this.hasText = hasText;
    if (CSS.supports('field-sizing', 'content')) return;
    textarea.style.setProperty('height', 'auto');
    textarea.style.setProperty('height', `${textarea.scrollHeight}px`);
  }

  private paste(event: ClipboardEvent): void {
    const data = event.clipboardData;
    // Office programs put a picture of the copied text beside the text itself.
    const isRichText = data?.types.includes('text/html') && data.getData('text/plain');
    if (this.chat.noAttachments || !data?.files.length || isRichText) return;
    event.preventDefault();
    void this.attach(data.files);
  }

  private takeChosen(input: HTMLInputElement): void {
    void this.attach(input.files!);
    // Lets the same file be chosen again.
    input.value = '';
  }

  private async attach(list: Iterable<File>): Promise<void> {
    const files = [...list];
    this.arriving++;
    this.chat.requestUpdate();
    try {
      const { Attachments } = await attachmentCode.load();
      (this.attachments ??= new Attachments(this.chat)).add(files);
    } catch (error) {
      this.chat.transcript.fail(error, () => this.attach(files));
    }
    this.arriving--;
    this.chat.requestUpdate();
  }
}
