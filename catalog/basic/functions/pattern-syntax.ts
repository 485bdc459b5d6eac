// Parses A2UI's portable patterns, and refuses those that it calls unsafe.
import { KitError } from '../../../src/errors.js';
import { MAX_PATTERN_CHARACTERS } from '../../../src/limits.js';
import { cached } from './values.js';

export type Term =
  | { kind: 'atom'; test: RegExp }
  | { kind: 'group'; options: Term[][]; lookahead?: string }
  | { kind: 'repeat'; term: Term; min: number; max: number };

const ASCII = String.fromCharCode(...Array(128).keys());
const TOKEN =
  /\[(?:\\.|[^\]\\])*\]|\\u\{\w+\}|\\ud[89ab]\w\w\\ud[c-f]\w\w|\\u\w{4}|\\x\w\w|\\c.|\\.|\(\?.|(?:[*+?]|\{[\d,]+\})\??|./gisu;

export const refusal = (pattern: string, reason: string): KitError =>
  new KitError(
    'EXPRESSION_ERROR',
    `The pattern ${pattern.slice(0, MAX_PATTERN_CHARACTERS)} is unsafe or invalid: ${reason}.`,
  );

function repeatsWithoutBound(term: Term): boolean {
  if (term.kind === 'repeat') return term.max === Infinity || repeatsWithoutBound(term.term);
  return term.kind === 'group' && term.options.flat().some(repeatsWithoutBound);
}

const isUnbounded = (term?: Term): term is Term & { kind: 'repeat' } =>
  term?.kind === 'repeat' && term.max === Infinity;

/** The atoms that a term plainly starts with. */
function firstAtoms(term?: Term): RegExp[] {
  if (!term) return [];
  if (term.kind === 'group') return term.lookahead ? [] : term.options.flatMap(([first]) => firstAtoms(first));
  return term.kind === 'atom' ? [term.test] : firstAtoms(term.term);
}

/** Whether two of the terms can start with the same character, judged on ASCII and the pattern's own characters. */
function overlap(terms: (Term | undefined)[], pattern: string): boolean {
  const starts = terms.map(firstAtoms);
  return Array.from(ASCII + pattern).some((character) => {
    const takes = (atom: RegExp): boolean => {
      atom.lastIndex = 0;
      return Boolean(atom.exec(character)?.[0]);
    };
    return starts.filter((atoms) => atoms.some(takes)).length > 1;
  });
}

/** Why A2UI calls a repeat unsafe, given the term before it. */
function dangerOf(repeat: Term & { kind: 'repeat' }, before: Term | undefined, pattern: string): string | undefined {
  const { term, max } = repeat;
  if (max > 1 && repeatsWithoutBound(term)) return 'it repeats a group that itself repeats';
  if (max < Infinity) return undefined;
  if (
    term.kind === 'group' &&
    overlap(
      term.options.map(([first]) => first),
      pattern,
    )
  ) {
    return 'it repeats alternatives that start alike';
  }
  const follows = isUnbounded(before) && before.term.kind === 'atom' && term.kind === 'atom';
  return follows && overlap([before, term], pattern) ? 'two neighbouring repeats take the same characters' : undefined;
}

function boundsOf(token: string): [number, number] {
  if (token[0] !== '{') return [token[0] === '+' ? 1 : 0, token[0] === '?' ? 1 : Infinity];
  const [min, max = min] = token.replace(/[{}?]/g, '').split(',');
  return [Number(min), max ? Number(max) : Infinity];
}

export const parse = cached((pattern: string): Term => {
  if (pattern.length > MAX_PATTERN_CHARACTERS)
    throw refusal(pattern, `it is past the limit of ${MAX_PATTERN_CHARACTERS} characters`);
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
        const repeat = { kind: 'repeat', term: terms.pop()!, min, max } as const;
        const danger = dangerOf(repeat, terms.at(-1), pattern);
        if (danger) throw refusal(pattern, danger);
        terms.push(repeat);
      } else terms.push({ kind: 'atom', test: new RegExp(token, 'uy') });
    }
    return { kind: 'group', options, lookahead };
  };
  return group();
});
