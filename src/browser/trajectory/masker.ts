import { parseOr } from '../../json/values.js';
import { MAX_TRAJECTORY_TEXT } from '../../limits.js';
import { maskData, maskText, maskUrl } from '../../redact/personal.js';
import { REDACTED } from '../../redact/secrets.js';

const REMEMBERED_VALUES = 100;
/** A shorter secret would match all over ordinary text. */
const SHORTEST_ECHO = 3;

/** Stands for a text that is too long to read, and is as long, so that its event is dropped and reported. */
const unread = (text: string): string | false => text.length > MAX_TRAJECTORY_TEXT && REDACTED.padEnd(text.length);

/** Masks what goes into events. It knows what the user has typed, to keep that out too. */
export class Masker {
  private readonly typed: { field: WeakRef<Element>; value: string; secret: boolean }[] = [];

  rememberTyped(field: Element, value: string, secret: boolean): void {
    const last = this.typed.at(-1);
    if (this.typed.some((entry) => entry.value === value && entry.secret === secret)) return;
    // Typing on replaces the entry. A shortened or cleared value does not, since the longer one may have been sent.
    if (last?.field.deref() === field && last.value.startsWith(value)) {
      if (last.value.length - value.length > 1 || !value) return;
    } else if (last?.field.deref() === field && value.startsWith(last.value)) this.typed.pop();
    this.typed.push({ field: new WeakRef(field), value, secret });
    if (this.typed.length <= REMEMBERED_VALUES) return;
    const oldestPlain = this.typed.findIndex((entry) => !entry.secret);
    this.typed.splice(oldestPlain < REMEMBERED_VALUES ? Math.max(0, oldestPlain) : 0, 1);
  }

  text(text: string): string {
    return unread(text) || maskText(this.withoutEchoes(text));
  }

  /** A form sent by `GET` puts what was typed in the address. */
  url(url: string): string {
    const isPrivate = (part: string): boolean =>
      this.typed.some(({ value }) => value.length >= SHORTEST_ECHO && value.trim() === part.trim()) ||
      this.withoutEchoes(part) !== part;
    return (!url.startsWith('data:') && unread(url)) || maskUrl(url, isPrivate);
  }

  /** Gives data for JSON, and text for any other text. */
  json(text: string): unknown {
    return unread(text) || maskData(parseOr(text, text), (each) => this.withoutEchoes(each));
  }

  forget(): void {
    this.typed.length = 0;
  }

  private withoutEchoes(text: string): string {
    return this.typed
      .filter(({ secret, value }) => secret && value.length >= SHORTEST_ECHO)
      .sort((a, b) => b.value.length - a.value.length)
      .reduce((rest, { value }) => rest.replaceAll(value, REDACTED), text);
  }
}
