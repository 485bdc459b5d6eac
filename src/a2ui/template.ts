import { KitError } from '../errors.js';
import { MAX_TEMPLATE_CHARACTERS } from '../limits.js';
import { checkDepth } from './pointer.js';

export type Term = string | number | boolean | { path: string } | { call: string; args: Record<string, Term> };

const SPACE = /\s*/y;
const QUOTED = /'(?:[^'\\]|\\[^])*'|"(?:[^"\\]|\\[^])*"/y;
const WORD = /@?[\p{XID_Continue}/.~+-]+/uy;
const TEXT = /(?:\\\$\{|(?!\$\{)[^])+/y;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const ESCAPES = new Map(Object.entries({ n: '\n', t: '\t', r: '\r' }));
const KEYWORDS = new Map<string, Term>(Object.entries({ true: true, false: false, null: '' }));

/** Splits a `formatString` template into its text and the terms of its `${…}` places. */
export function parseTemplate(source: string): Term[] {
  if (source.length > MAX_TEMPLATE_CHARACTERS) {
    throw new KitError(
      'EXPRESSION_ERROR',
      `A template is longer than the limit of ${MAX_TEMPLATE_CHARACTERS} characters.`,
    );
  }
  let at = 0;

  function match(pattern: RegExp): string | undefined {
    pattern.lastIndex = at;
    const found = pattern.exec(source)?.[0];
    at += found?.length ?? 0;
    return found;
  }

  function skip(token: string): boolean {
    match(SPACE);
    if (!source.startsWith(token, at)) return false;
    at += token.length;
    return true;
  }

  function expected(what: string): never {
    throw new KitError('EXPRESSION_ERROR', `Expected ${what} at position ${at} of "${source.slice(0, 200)}".`);
  }

  function term(depth: number): Term {
    checkDepth(depth);
    if (skip('${')) {
      if (skip('}')) return '';
      const inner = term(depth + 1);
      return skip('}') ? inner : expected('"}"');
    }
    const quoted = match(QUOTED);
    if (quoted) return quoted.slice(1, -1).replace(/\\([^])/g, (_, char: string) => ESCAPES.get(char) ?? char);
    const word = match(WORD) ?? expected('a path, a call or a value');
    if (!skip('(')) return KEYWORDS.get(word) ?? (NUMBER.test(word) ? Number(word) : { path: word });
    const args: [string, Term][] = [];
    while (!skip(')')) {
      const name = match(WORD) ?? expected('an argument name or ")"');
      if (!skip(':')) expected('":"');
      args.push([name, term(depth + 1)]);
      skip(',');
    }
    return { call: word, args: Object.fromEntries(args) };
  }

  const parts: Term[] = [];
  while (at < source.length) parts.push(match(TEXT)?.replaceAll('\\${', '${') ?? term(0));
  return parts;
}
