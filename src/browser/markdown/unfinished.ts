// While text streams, these hide or complete the syntax at its very end. The final drawing does not use them.

/** A last line that is so far only the start of a marker, a fence, a task box or a link definition. */
const UNDECIDED_LINE =
  /^[\s>]*(?:(?:[-+*]|\d+[.)]) +)*(?:[-+*_=#~$ ]*|`+|\d+[.)]?|(?:```|~~~)[^`]*|\[[ xX]?\]? ?|\[[^\]]+\]:.*|<\/?[\w-]*(?: [^>]*)?)$/;
const LONGEST_UNDECIDED_LINE = 500;
/** A header row, and perhaps part of the row of dashes that will make it a table. */
const UNDECIDED_TABLE = /(?<=^|\n)[ >]*\|.*(?:\n[ >|:-]*)?$/;
const OPEN_DISPLAY_MATH = /(?<=^|\n) *(?:\$\$|\\\[) *\n(?:(?!\$\$|\\[[\]])(?:\\[^]|[^\\])){0,2000}\\?$/;

/** Where a display formula opens whose closing mark has not come, or -1. */
export function openFormulaAt(source: string): number {
  const at = source.search(OPEN_DISPLAY_MATH);
  return at >= 0 && source.slice(0, at).split('$$').length % 2 ? at : -1;
}

/** Drops the last lines while it is not yet clear which block they start. */
export function withoutUndecidedLines(source: string, inFence: boolean): string {
  const lineStart = source.lastIndexOf('\n') + 1;
  const line = source.slice(lineStart);
  if (inFence) return /^ *[`~]*$/.test(line) ? source.slice(0, lineStart) : source;
  // A reply that starts with a number shows it at once.
  if (/^\d+$/.test(source)) return source;
  const formula = openFormulaAt(source);
  if (formula >= 0) return source.slice(0, formula);
  const table = UNDECIDED_TABLE.exec(source);
  if (table && !/\|.*\n$/.test(source.slice(Math.max(0, table.index - 200), table.index))) {
    return source.slice(0, table.index);
  }
  const closesFormula = line.trim() === '$$' && openFormulaAt(source.slice(0, lineStart)) >= 0;
  const undecided = !closesFormula && line.length < LONGEST_UNDECIDED_LINE && UNDECIDED_LINE.test(line);
  return undecided ? source.slice(0, lineStart) : source;
}

/** How far back unfinished syntax is looked for. An opener further back is taken to be a plain character. */
const REACH = 1000;
const PIECE =
  /(`+)(?:[^]*?[^`]\1(?!`))?|\\\((?:(?!\\\()[^])*?\\\)|\\\[(?:\\\\|[^\\]|\\[^[\\])*?\\\]|\$\$[^]*?\$\$|\$\$|\\[^]|\]\([^)]*\)|\*+|_+|~~/g;
const DANGLING = /(?:!\[[^\]]*(?:\](?:\([^)]*)?)?|<\/?(?:[a-z][^<>\n]*)?|&#?\w*|[\\$]|(?<!~)~|[\ud800-\udbff])$/i;
const OPEN_LINK = /(?<![\w\\])\[([^[\]]*)(?:\](?:\((?:[^()]|\([^()]*\)?)*|\[[^\]]*)?)?$/;

/** Closes open code and emphasis, and hides the half of a link, image, tag, entity or formula. */
export function completeInline(source: string): string {
  const open: { marks: string; at: number }[] = [];
  const near = Math.max(0, source.length - REACH);
  let text = source;
  let codeCloser = '';
  let literalEnd = near;
  for (const { 0: piece, 1: ticks, index: at } of source.matchAll(PIECE)) {
    const end = at + piece.length;
    if (piece === ticks && at >= near) {
      text = source.replace(/`+$/, '');
      if (text.length > end) codeCloser = ticks;
      break;
    }
    if (/^(?:\$\$|\\[([])$/.test(piece) && at >= near) {
      text = source.slice(0, at);
      break;
    }
    if (!/^[*_~]/.test(piece)) {
      if (ticks || piece.endsWith('$')) literalEnd = Math.max(near, end);
      continue;
    }
    const before = source[at - 1] ?? ' ';
    let marks = piece;
    while (/\S/.test(before) && marks && open.at(-1)?.marks[0] === marks[0]) {
      const opener = open.pop()!;
      if (opener.marks.length > marks.length) open.push({ ...opener, marks: opener.marks.slice(marks.length) });
      marks = marks.slice(opener.marks.length);
    }
    if (end === source.length) text = source.slice(0, end - marks.length);
    else if (marks && /\S/.test(source[end]!) && !/[a-z\d]/i.test(before)) open.push({ marks, at });
  }
  if (!codeCloser) {
    const ending = text.slice(literalEnd).replace(DANGLING, '').replace(OPEN_LINK, '$1');
    text = (text.slice(0, literalEnd) + ending).trimEnd();
  }
  text += codeCloser;
  for (const { marks, at } of open.reverse()) {
    if (at >= near) text = text.length > at + marks.length ? text + marks : text.slice(0, at).trimEnd();
  }
  return text;
}
