// An agent's pattern never reaches the browser's backtracking matcher. It is parsed, then matched by
// carrying sets of positions through the text, so no pattern can take exponential time.
import { Allowance } from '../../../src/a2ui/allowance.js';
import { MAX_PATTERN_INPUT, MAX_PATTERN_STEPS, MAX_PATTERN_STEPS_AT_ONCE } from '../../../src/limits.js';
import { type CheckResult, verdict } from './checks.js';
import { toText } from '../../../src/a2ui/expression.js';
import { type Term, parse, refusal } from './pattern-syntax.js';

/** A template repeats a pattern that is just within its own limit. */
const allSteps = new Allowance(MAX_PATTERN_STEPS_AT_ONCE);

function matches(pattern: string, text: string): boolean {
  let steps = 0;

  /** Every position where `term` can end, given those where it may start. */
  const advance = (term: Term, starts: number[]): number[] => {
    steps += starts.length + 1;
    if (steps > MAX_PATTERN_STEPS)
      throw refusal(pattern, `it is past the limit of ${MAX_PATTERN_STEPS} steps on this value`);
    if (!allSteps.take(starts.length + 1)) {
      throw refusal(
        pattern,
        `with the other checks it is past the limit of ${MAX_PATTERN_STEPS_AT_ONCE} steps at once`,
      );
    }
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
  if (Array.from(text).length > MAX_PATTERN_INPUT) return verdict(false, 'checkTooLong');
  return verdict(matches(toText(pattern), text), 'checkFormat');
}
