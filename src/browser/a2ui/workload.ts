import { Allowance } from '../../a2ui/allowance.js';
import type { JsonObject } from '../../a2ui/messages.js';
import { KitError } from '../../errors.js';
import {
  LONG_TEXT_CHARACTERS,
  MAX_CHILDREN,
  MAX_DRAWN_CHARACTERS,
  MAX_DRAWN_MARKS,
  MAX_SHAPED_WORD,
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
  private readonly marks = new Allowance(MAX_DRAWN_MARKS);

  count(component: string, props: JsonObject, shown: JsonObject): void {
    const isMarkdown = component === 'Text' || component === 'Code';
    for (const name in props) {
      // Inline media is not laid out as text, and these lists have limits of their own.
      if (props[name] !== shown[name] && !/url$|^(?:children|rows|data)$/i.test(name))
        this.add(props[name], isMarkdown);
    }
  }

  private add(value: unknown, isMarkdown: boolean): void {
    if (Array.isArray(value)) checkLength(value);
    if (typeof value === 'object') for (const key in value) this.add(value[key as never], isMarkdown);
    if (typeof value !== 'string') return;
    if (value.length > LONG_TEXT_CHARACTERS && !this.characters.take(value.length)) {
      refuse('text', MAX_DRAWN_CHARACTERS, 'characters at once');
    }
    if (!isMarkdown) return ENDLESS_WORD.test(value) ? refuse('word', MAX_SHAPED_WORD, 'letters') : undefined;
    // Markdown bounds one text by itself, so one text is never refused for its marks.
    const marks = value.split(/[*_~`]+|[\n[|>$]/, MAX_DRAWN_MARKS / 2).length - 1;
    if (marks > 0 && !this.marks.take(marks)) refuse('markdown', MAX_DRAWN_MARKS, 'marks at once');
  }
}
