import type { ContentPart, PartSource } from '@ag-ui/core';
import { html, nothing, type TemplateResult } from 'lit';
import { adopt } from '../../src/browser/adopt.js';
import { fill } from '../../src/browser/labels.js';
import { repeat } from '../../src/browser/tidy-repeat.js';
import { messageOf } from '../../src/errors.js';
import { plain } from '../../src/json/values.js';
import { MAX_ATTACHMENT_BYTES, MAX_ATTACHMENTS } from '../../src/limits.js';
import type { AgentChat } from './agent-chat.js';
import { allWords } from './further-labels.js';
import { iconButton } from './buttons.js';
import { fileStyles } from './file-styles.js';
import { isAccepted, mediaTypeOf } from './media-type.js';

interface Attachment {
  file: File;
  mimeType: string;
  controller: AbortController;
  preview?: string;
  progress?: number;
  source?: PartSource;
}

const dataUrlOf = (file: File, mimeType: string): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file.slice(0, file.size, mimeType));
  });

/** The files in the composer, from choosing them to sending them. */
export class Attachments {
  private items: Attachment[] = [];
  private refusals: string[] = [];

  constructor(private readonly chat: AgentChat) {
    adopt(chat.shadowRoot!, [fileStyles]);
  }

  get count(): number {
    return this.items.length;
  }

  get busy(): boolean {
    return this.items.some(({ source }) => !source);
  }

  add(files: File[]): void {
    this.refusals = [];
    for (const file of files) {
      const mimeType = mediaTypeOf(file);
      const refusal = this.refusalOf(file, mimeType);
      if (refusal) this.refuse(refusal);
      else void this.prepare({ file, mimeType, controller: new AbortController() });
    }
  }

  /** Empties the list, and gives its files as content parts. */
  take(): ContentPart[] {
    this.refusals = [];
    return this.items.splice(0).map(({ file, mimeType, source }) => {
      const type = /^(image|audio|video)\//.exec(mimeType)?.[1] ?? 'document';
      return { type, source, metadata: { filename: file.name } } as ContentPart;
    });
  }

  render(): TemplateResult {
    return html`<div class="files" ?hidden=${!this.count}>
        ${repeat(
          this.items,
          (item) => item,
          (item) => this.renderItem(item),
        )}
      </div>
      ${this.refusals.map((refusal) => html`<p class="failure">${refusal}</p>`)}`;
  }

  private renderItem(item: Attachment): TemplateResult {
    const { name } = item.file;
    const remove = (): void => {
      this.remove(item);
      this.chat.focus();
    };
    return html`<div class="file" part="attachment">
      ${item.preview ? html`<img alt="" src=${item.preview} />` : nothing}<bdi>${name}</bdi>
      ${item.source ? nothing : html`<progress aria-label=${name} value=${item.progress ?? nothing}></progress>`}
      ${iconButton('close', fill(allWords(this.chat).removeFile, { name }), remove)}
    </div>`;
  }

  private refusalOf({ name, size }: File, mimeType: string): string | undefined {
    const { accept } = this.chat;
    const words = allWords(this.chat);
    const limit = this.sizeLimit();
    if (!isAccepted(accept, name, mimeType)) return fill(words.fileWrongType, { name, types: accept! });
    if (size > limit)
      return fill(words.fileTooLarge, {
        name,
        size: limit < 1e6 ? `${limit / 1e3} kB` : `${+(limit / 1e6).toFixed(1)} MB`,
      });
    return this.count < MAX_ATTACHMENTS ? undefined : fill(words.tooManyFiles, { name, count: MAX_ATTACHMENTS });
  }

  private sizeLimit(): number {
    const { maxFileSize } = this.chat;
    if (maxFileSize && maxFileSize > 0) return maxFileSize;
    this.chat.refuse('max-file-size', maxFileSize, 'a number of bytes above 0, with no unit');
    return MAX_ATTACHMENT_BYTES;
  }

  private refuse(refusal: string): void {
    this.refusals.push(refusal);
    this.chat.announce(this.refusals.join(' '));
    this.chat.requestUpdate();
  }

  private remove(item: Attachment): void {
    item.controller.abort();
    this.items = this.items.filter((each) => each !== item);
    this.chat.requestUpdate();
  }

  private async prepare(item: Attachment): Promise<void> {
    const { chat } = this;
    const { upload } = chat;
    const { file, mimeType } = item;
    const { signal } = item.controller;
    const change = (fields: Partial<Attachment>): void => {
      Object.assign(item, fields);
      chat.requestUpdate();
    };
    this.items.push(item);
    try {
      if (mimeType.startsWith('image/')) change({ preview: await dataUrlOf(file, mimeType) });
      if (!upload) {
        const url = item.preview ?? (await dataUrlOf(file, mimeType));
        return change({ source: { type: 'data', value: url.split(',')[1] ?? '', mimeType } });
      }
      signal.throwIfAborted();
      const stored = await upload(file, { signal, onProgress: (progress) => change({ progress }) });
      const source: PartSource = typeof stored === 'string' ? { type: 'url', value: stored, mimeType } : plain(stored);
      if (!source?.value) throw new Error('upload gave no address.');
      if (source.type === 'url') chat.uploaded.add(source.value);
      change({ source });
    } catch (error) {
      if (!signal.aborted) this.refuse(fill(allWords(chat).fileFailed, { name: file.name, reason: messageOf(error) }));
      this.remove(item);
    }
  }
}
