import { type ShjLanguageData, tokenizer } from '@speed-highlight/core/tokenize';
import { MAX_HIGHLIGHTED_LINE } from '../../limits.js';
import { MAX_HIGHLIGHTED_CHARACTERS } from '../../limits/markdown.js';
import type { Drawing } from './drawing.js';
import { grammarFor } from './grammars.js';
import { branch, isBranch, joinText, type Tree } from './tree.js';

/** Lines that are coloured and laid out together. Only the last run changes while code streams. */
const RUN_LINES = 32;
/** Lines to which a run grows so as not to end inside a comment or string. */
const LONGEST_RUN = 512;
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

/** Code as runs of lines, coloured once the language's grammar is there. */
export function highlight(code: string, language: string, drawing: Drawing): Tree[] {
  const chunk = grammarFor(language);
  const grammar = chunk && drawing.need(chunk)?.default;
  const lines = code.split(/(?<=\n)/);
  const runs: Tree[] = [];
  // Scripts and styles inside markup are only recognised whole.
  const shortestRun = chunk === grammarFor('html') ? LONGEST_RUN : RUN_LINES;
  for (let from = 0, size = shortestRun, characters = 0; from < lines.length;) {
    const run = lines.slice(from, from + size);
    const text = run.join('');
    const fits = characters < MAX_HIGHLIGHTED_CHARACTERS && run.every((line) => line.length <= MAX_HIGHLIGHTED_LINE);
    const usable = fits ? grammar : undefined;
    const canGrow = usable && size < LONGEST_RUN && from + size < lines.length;
    if (
      canGrow &&
      drawing.remember(`open ${language} ${text}`, () => isBranch(colour(`${text}\n`, usable, drawing).at(-1)))
    ) {
      size *= 2;
      continue;
    }
    const key = `code ${usable ? language : ''} ${text}`;
    runs.push(
      drawing.remember(key, () => branch('span', { class: 'lines' }, usable ? colour(text, usable, drawing) : [text])),
    );
    from += size;
    characters += text.length;
    size = shortestRun;
  }
  return runs;
}
