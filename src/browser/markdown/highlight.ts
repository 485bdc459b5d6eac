import { type ShjLanguageData, tokenizer } from '@speed-highlight/core/tokenize';
import { MAX_HIGHLIGHTED_CHARACTERS, MAX_HIGHLIGHTED_LINE, MAX_HIGHLIGHTED_RUN } from '../../limits.js';
import type { Drawing } from './drawing.js';
import { grammarFor } from './grammars.js';
import { branch, joinText, type Tree } from './tree.js';

/** Lines that are coloured and laid out together. Only the last run changes while code streams. */
const RUN_LINES = 32;
/** Lines to which a run grows so as not to end inside a comment or string. */
const LONGEST_RUN = 512;
/** A run of lines that are longer than this on average ends early, since grammars take quadratic time on some text. */
const WIDE_LINE = 125;
/** Operators and plain names keep the text's colour, which is calmer and takes fewer nodes. */
const UNCOLOURED = new Set([undefined, 'oper']);

function colour(code: string, grammar: ShjLanguageData, drawing: Drawing): Tree[] {
  const trees: Tree[] = [];
  const tokens = tokenizer(code, grammar, (text, type) => {
    if (text) trees.push(UNCOLOURED.has(type) ? text : branch('span', { class: `hl-${type}` }, [text]));
  });
  for (let step = tokens.next(); !step.done;) {
    const embedded = grammarFor(step.value);
    step = tokens.next(embedded && drawing.need(embedded)?.default);
  }
  return joinText(trees);
}

const linesOf = (trees: Tree[]): Tree => branch('span', { class: 'lines' }, trees);

/** A run that more lines follow. A further line break shows whether it ends inside a comment or string. */
function innerRun(text: string, grammar: ShjLanguageData, drawing: Drawing): { tree: Tree; open: boolean } {
  const trees = colour(`${text}\n`, grammar, drawing);
  const last = trees.pop();
  const open = typeof last !== 'string';
  return { tree: linesOf(open ? colour(text, grammar, drawing) : joinText([...trees, last.slice(0, -1)])), open };
}

function runOf(lines: string[], from: number, size: number): string[] {
  let room = Math.min(size * WIDE_LINE, MAX_HIGHLIGHTED_RUN);
  return lines.slice(from, from + size).filter((line, index) => (room -= line.length) >= 0 || !index);
}

/** Code as runs of lines, coloured once the language's grammar is there. */
export function highlight(code: string, language: string, drawing: Drawing): Tree[] {
  const chunk = grammarFor(language);
  let grammar = chunk && drawing.need(chunk)?.default;
  const lines = code.split(/(?<=\n)/);
  const runs: Tree[] = [];
  // Scripts and styles inside markup are only recognised whole.
  const shortestRun = chunk === grammarFor('html') ? LONGEST_RUN : RUN_LINES;
  for (let from = 0, size = shortestRun, characters = 0; from < lines.length;) {
    const run = runOf(lines, from, size);
    const text = run.join('');
    const fits = characters < MAX_HIGHLIGHTED_CHARACTERS && run.every((line) => line.length <= MAX_HIGHLIGHTED_LINE);
    const usable = fits ? grammar : undefined;
    const key = `code ${usable ? language : ''} ${text}`;
    const isInner = usable && from + run.length < lines.length;
    const inner = isInner ? drawing.inTurn(key, () => innerRun(text, usable, drawing)) : undefined;
    if (isInner && !inner) {
      // The rest stays plain until the next drawing.
      grammar = undefined;
      continue;
    }
    if (inner?.open && size < LONGEST_RUN) {
      size *= 2;
      continue;
    }
    runs.push(inner?.tree ?? drawing.remember(key, () => linesOf(usable ? colour(text, usable, drawing) : [text])));
    from += run.length;
    characters += text.length;
    size = shortestRun;
  }
  return runs;
}
