import type { ContentPart } from '@ag-ui/core';
import { nothing, render } from 'lit';
import type { Content } from '../../src/agent/types.js';
import { setAttributes } from '../../src/browser/attributes.js';
import { element } from '../../src/browser/element.js';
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
  readonly textarea = element('textarea', { part: 'input', rows: '1', enterkeyhint: 'send' });
  private readonly picker = element('input', { type: 'file', multiple: '', hidden: '' });
  private readonly attachButton = element(
    'button',
    { type: 'button', class: 'icon-button', part: 'icon-button' },
    element('span', { class: 'glyph plus' }),
  );
  private readonly start = element('slot', { name: 'composer-start' });
  private readonly glyph = element('span');
  private readonly button = element('button', { type: 'button', class: 'icon-button send', part: 'send' }, this.glyph);
  private readonly entry = element(
    'div',
    { class: 'entry' },
    this.start,
    this.textarea,
    element('slot', { name: 'composer-end' }),
    this.button,
  );
  readonly form = element('form', { part: 'composer' }, this.entry);
  private attachments?: Attachments;
  private hasText = false;
  private dropping = false;
  /** The storage key of the person whose draft this is. */
  private owner?: string;
  /** Batches of files that wait for the attachment code. */
  private arriving = 0;

  constructor(
    private readonly chat: AgentChat,
    dropZone: HTMLElement,
  ) {
    const { textarea, picker } = this;
    textarea.addEventListener('keydown', submitOnEnter);
    textarea.addEventListener('input', () => this.noticeText());
    textarea.addEventListener('paste', (event) => this.paste(event));
    this.form.addEventListener('submit', (event) => {
      event.preventDefault();
      this.submit();
    });
    this.button.addEventListener('click', ({ detail }) => {
      if (!this.isRunning) this.submit();
      // The second half of a double click on Send lands here.
      else if (detail < 2) chat.stop();
    });
    this.attachButton.addEventListener('click', () => picker.click());
    picker.addEventListener('change', () => {
      void this.attach(picker.files!);
      // Lets the same file be chosen again.
      picker.value = '';
    });
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      dropZone.addEventListener(type, (event) => this.handleDrag(event));
  }

  private get isRunning(): boolean {
    return this.chat.client.status === 'running';
  }

  private get canSend(): boolean {
    return (this.hasText || !!this.attachments?.count) && !this.arriving && !this.attachments?.busy;
  }

  update(): void {
    const { storageKey } = this.chat.client.options;
    if (this.owner && this.owner !== storageKey) this.takeDraft();
    this.owner = storageKey;
    const { isRunning, canSend, entry } = this;
    const { words, noAttachments, accept } = this.chat;
    const action = isRunning ? words.stop : words.send;
    setAttributes(this.form, { class: this.dropping ? 'composer dropping' : 'composer' });
    setAttributes(this.picker, { accept });
    setAttributes(this.attachButton, { 'aria-label': words.attach, title: words.attach });
    setAttributes(this.textarea, {
      dir: this.hasText && 'auto',
      'aria-label': words.message,
      placeholder: words.placeholder,
    });
    setAttributes(this.button, { 'aria-label': action, title: action, 'aria-disabled': `${!isRunning && !canSend}` });
    setAttributes(this.glyph, { class: isRunning ? 'glyph square' : 'glyph arrow' });
    render(this.attachments?.render(), this.form, { renderBefore: entry });
    render(noAttachments ? nothing : [this.picker, this.attachButton], entry, { renderBefore: this.start });
    render(isRunning && canSend ? iconButton('send', words.send, () => this.submit()) : nothing, entry, {
      renderBefore: this.button,
    });
  }

  /** Takes files that are dragged over the chat or dropped on it. */
  private handleDrag(event: DragEvent): void {
    if (this.chat.noAttachments || !event.dataTransfer?.types.includes('Files')) return;
    const dropping = event.type === 'dragover';
    if (dropping !== this.dropping) this.chat.requestUpdate();
    this.dropping = dropping;
    if (event.type === 'drop' && !event.defaultPrevented) void this.attach(event.dataTransfer.files);
    event.preventDefault();
  }

  private submit(): void {
    this.noticeText();
    if (!this.canSend) return;
    void this.chat.send(this.takeDraft());
    this.textarea.focus();
    this.chat.requestUpdate();
  }

  private takeDraft(): Content {
    const content = contentOf(this.textarea.value, this.attachments?.take() ?? []);
    this.textarea.value = '';
    this.noticeText();
    return content;
  }

  private noticeText(): void {
    const { textarea } = this;
    const hasText = /\S/.test(textarea.value);
    if (hasText !== this.hasText) this.chat.requestUpdate();
    this.hasText = hasText;
    if (CSS.supports('field-sizing', 'content')) return;
    textarea.style.height = 'auto';
    textarea.style.height = `${textarea.scrollHeight}px`;
  }

  private paste(event: ClipboardEvent): void {
    const data = event.clipboardData;
    // Office programs put a picture of the copied text beside the text itself.
    const isRichText = data?.types.includes('text/html') && data.getData('text/plain');
    if (this.chat.noAttachments || !data?.files.length || isRichText) return;
    event.preventDefault();
    void this.attach(data.files);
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
