import { Allowance } from '../../a2ui/allowance.js';
import type { JsonObject } from '../../a2ui/messages.js';
import { KitError } from '../../errors.js';
import {
  LONG_TEXT_CHARACTERS,
  MAX_CHILDREN,
  MAX_DRAWN_CHARACTERS,
  MAX_DRAWN_MARKS,
  MAX_LAID_OUT_CHARACTERS,
  MAX_SHAPED_WORD,
  SHORT_TEXT_CHARACTERS,
} from '../../limits.js';
import { ENDLESS_WORD } from '../sheets.js';

function refuse(what: string, limit: number, unit: string): never {
  throw new KitError('DATA_ERROR', `Its ${what} is past the limit of ${limit} ${unit}.`);
}

/** Throws if a list is too long to be drawn all at once. */
export function checkLength(list: readonly unknown[]): void {
  if (list.length > MAX_CHILDREN) refuse('list', MAX_CHILDREN, 'items that are drawn at once');
}

/** Refuses new props that would take too long to draw. A template can repeat a small text into gigabytes. */
export class Workload {
  private readonly characters = new Allowance(MAX_DRAWN_CHARACTERS);
  private readonly laidOut = new Allowance(MAX_LAID_OUT_CHARACTERS);
  private readonly marks = new Allowance(MAX_DRAWN_MARKS);

  /** Gives false if the component's text is too much to lay out with the rest of this update. */
  count(component: string, props: JsonObject, shown: JsonObject): boolean {
    const isMarkdown = component === 'Text' || component === 'Code';
    let length = 0;
    for (const name in props) {
      // Inline media is not laid out as text, and these lists have limits of their own.
      if (props[name] === shown[name] || /url$|^(?:children|rows|data)$/i.test(name)) continue;
      const added = this.add(props[name], isMarkdown);
      // Markdown bounds one text by itself, and a value may be what the user has pasted.
      if (added > MAX_LAID_OUT_CHARACTERS && !isMarkdown && name !== 'value')
        refuse('text', MAX_LAID_OUT_CHARACTERS, 'characters in one component');
      length += added;
    }
    return !length || this.laidOut.take(length);
  }

  /** Gives the characters that count as laid out. */
  private add(value: unknown, isMarkdown: boolean): number {
    if (Array.isArray(value)) checkLength(value);
    if (typeof value !== 'string') {
      let length = 0;
      if (typeof value === 'object') for (const key in value) length += this.add(value[key as never], isMarkdown);
      return length;
    }
    if (value.length > LONG_TEXT_CHARACTERS && !this.characters.take(value.length)) {
      refuse('text', MAX_DRAWN_CHARACTERS, 'characters at once');
    }
    if (isMarkdown) {
      // Markdown bounds one text by itself, so one text is never refused for its marks.
      const marks = value.split(/[*_~`]+|[\n[|>$]/, MAX_DRAWN_MARKS / 2).length - 1;
      if (marks > 0 && !this.marks.take(marks)) refuse('markdown', MAX_DRAWN_MARKS, 'marks at once');
    } else if (ENDLESS_WORD.test(value)) refuse('word', MAX_SHAPED_WORD, 'letters');
    return Math.max(0, value.length - SHORT_TEXT_CHARACTERS);
  }
}
