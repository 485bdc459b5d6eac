// An agent's pattern never reaches the browser's backtracking matcher. It is parsed, then matched by
// carrying sets of positions through the text, so no pattern can take exponential time.
import { KitError } from '../../../src/errors.js';
import { MAX_PATTERN_CHARACTERS, MAX_PATTERN_INPUT } from '../../../src/limits.js';
import { MAX_PATTERN_STEPS } from '../../../src/limits/catalog.js';
import { type CheckResult, verdict } from './checks.js';
import { toText } from '../../../src/a2ui/expression.js';
import { cached } from './values.js';

type Term =
  | { kind: 'atom'; test: RegExp }
  | { kind: 'group'; options: Term[][]; lookahead?: string }
  | { kind: 'repeat'; term: Term; min: number; max: number };

const TOKEN =
  /\[(?:\\.|[^\]\\])*\]|\\u\{\w+\}|\\ud[89ab]\w\w\\ud[c-f]\w\w|\\u\w{4}|\\x\w\w|\\c.|\\.|\(\?.|(?:[*+?]|\{[\d,]+\})\??|./gisu;

const refusal = (pattern: string, reason: string): KitError =>
  new KitError(
    'EXPRESSION_ERROR',
    `The pattern ${pattern.slice(0, MAX_PATTERN_CHARACTERS)} is unsafe or invalid: ${reason}.`,
  );

function repeatsWithoutBound(term: Term): boolean {
  if (term.kind === 'repeat') return term.max === Infinity || repeatsWithoutBound(term.term);
  return term.kind === 'group' && term.options.flat().some(repeatsWithoutBound);
}

function boundsOf(token: string): [number, number] {
  if (token[0] !== '{') return [token[0] === '+' ? 1 : 0, token[0] === '?' ? 1 : Infinity];
  const [min, max = min] = token.replace(/[{}?]/g, '').split(',');
  return [Number(min), max ? Number(max) : Infinity];
}

const parse = cached((pattern: string): Term => {
  if (pattern.length > MAX_PATTERN_CHARACTERS)
    throw refusal(pattern, `it is over ${MAX_PATTERN_CHARACTERS} characters long`);
  try {
    RegExp(pattern, 'u');
  } catch {
    throw refusal(pattern, 'it is not a regular expression');
  }
  const tokens = [...(pattern.match(TOKEN) ?? [])];
  const group = (lookahead?: string): Term => {
    const options: Term[][] = [[]];
    for (let token; (token = tokens.shift()) && token !== ')';) {
      const terms = options.at(-1)!;
      if (/^(\\[1-9kpP]|\(\?[^:=!])/.test(token)) {
        throw refusal(pattern, 'lookbehind, backreferences, named groups, flags and \\p are not supported');
      } else if (token === '|') options.push([]);
      else if (token[0] === '(') terms.push(group(/[=!]/.exec(token)?.[0]));
      else if (/^[*+?{]/.test(token)) {
        const [min, max] = boundsOf(token);
        const term = terms.pop()!;
        if (max > 1 && repeatsWithoutBound(term)) throw refusal(pattern, 'it repeats a group that itself repeats');
        terms.push({ kind: 'repeat', term, min, max });
      } else terms.push({ kind: 'atom', test: new RegExp(token, 'uy') });
    }
    return { kind: 'group', options, lookahead };
  };
  return group();
});

function matches(pattern: string, text: string): boolean {
  let steps = 0;

  /** Every position where `term` can end, given those where it may start. */
  const advance = (term: Term, starts: number[]): number[] => {
    steps += starts.length + 1;
    if (steps > MAX_PATTERN_STEPS) throw refusal(pattern, 'it takes too long on this value');
    if (term.kind === 'atom') {
      return starts.flatMap((start) => {
        term.test.lastIndex = start;
        return term.test.test(text) ? term.test.lastIndex : [];
      });
    }
    if (term.kind === 'group') {
      const ends = (from: number[]): number[] =>
        term.options.flatMap((terms) => terms.reduce((at, next) => (at.length ? advance(next, at) : at), from));
      if (!term.lookahead) return [...new Set(ends(starts))];
      return starts.filter((start) => ends([start]).length > 0 === (term.lookahead === '='));
    }
    let fresh = starts;
    for (let count = 0; count < term.min && fresh.length; count++) fresh = advance(term.term, fresh);
    const reached = new Set(fresh);
    for (let count = term.min; count < term.max && fresh.length; count++) {
      fresh = advance(term.term, fresh).filter((end) => !reached.has(end));
      for (const end of fresh) reached.add(end);
    }
    return [...reached];
  };

  const starts = [0];
  for (const character of text) starts.push(starts.at(-1)! + character.length);
  return advance(parse(pattern), starts).length > 0;
}

export function regex({ value, pattern }: Record<string, unknown>): CheckResult {
  const text = toText(value);
  if (Array.from(text).length > MAX_PATTERN_INPUT) return verdict(false, 'This is too long.');
  return verdict(matches(toText(pattern), text), 'This is not in the expected format.');
}
