import { KitError, messageOf } from '../errors.js';
import { MAX_EVENT_CHARACTERS } from '../limits.js';

/** Cuts text that arrives in pieces into JSON documents: one, JSONL, or several that are pretty-printed. */
export class JsonDocuments {
  private held = '';
  private depth = 0;
  private inString = false;
  private escaped = false;
  private previous = '';
  private afterFault = false;

  /** `found` gets each document, or a `KitError` for text that is not JSON. */
  constructor(private readonly found: (document: unknown) => void) {}

  push(text: string): void {
    let start = 0;
    const cut = (end: number): void => {
      this.held += text.slice(start, end);
      start = end;
      this.end();
    };
    for (let at = 0; at < text.length; at++) {
      const char = text[at]!;
      if (char === '\n' && (this.inString || !this.depth)) cut(at);
      else if (this.escaped) this.escaped = false;
      else if (char === '"') this.inString = !this.inString;
      else if (this.inString) this.escaped = char === '\\';
      else if (char === '{' || char === '[') {
        // A value cannot follow another without a comma, so the line before it was cut short.
        if (this.depth && !'[,:'.includes(this.previous)) cut(at);
        this.depth++;
      } else if ((char === '}' || char === ']') && --this.depth <= 0) cut(at + 1);
      if (char > ' ') this.previous = char;
    }
    this.held += text.slice(start);
    if (this.held.length > MAX_EVENT_CHARACTERS) {
      throw new KitError('INVALID_JSON', `A message is longer than the limit of ${MAX_EVENT_CHARACTERS} characters.`);
    }
  }

  end(): void {
    const text = this.held.trim();
    this.held = '';
    this.depth = 0;
    this.inString = this.escaped = false;
    if (!text) return;
    this.read(text);
    // A line of JSONL that was cut short can swallow the whole ones after it.
    if (this.afterFault) text.match(/(?<=\n)\{.*/g)?.forEach((line) => this.read(line));
  }

  /** A run of bad lines, such as a page of HTML, is one fault. */
  private read(text: string): void {
    if (this.afterFault && !/^[[\s]*\{\s*"/.test(text)) return;
    const document = parse(text);
    const isFault = document instanceof Error;
    if (!isFault || !this.afterFault) this.found(document);
    this.afterFault = isFault;
  }
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    return new KitError('INVALID_JSON', `The text is not JSON: ${messageOf(error)}`);
  }
}

/** The messages in a message, a list, `{ messages }`, or JSON or JSONL text. */
export function messagesIn(input: unknown): unknown[] {
  if (typeof input !== 'string') return messagesOf(input);
  const documents: unknown[] = [];
  const reader = new JsonDocuments((document) => documents.push(document));
  reader.push(input);
  reader.end();
  return documents.flatMap(messagesOf);
}

/** The messages in one parsed document. */
export function messagesOf(input: unknown): unknown[] {
  const list = (input as { messages?: unknown } | undefined)?.messages ?? input;
  return Array.isArray(list) ? [...(list as unknown[])] : [list];
}
