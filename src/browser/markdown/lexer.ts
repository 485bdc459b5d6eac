import { Lexer, type Links, type Token, Tokenizer, type Tokens } from 'marked';
import {
  MAX_ADDRESS_CHARACTERS,
  MAX_MARK_RUN,
  MAX_MARKDOWN_DEPTH,
  MAX_MARKDOWN_MARKS,
  MAX_MARKDOWN_PIECES,
  MAX_REREAD_CHARACTERS,
  MAX_TABLE_CELLS,
  MAX_UNBROKEN_TEXT,
  MAX_UNCLOSED_MARKS,
  MAX_UNDERLINED_HEADING,
} from '../../limits.js';

const CJK = /[\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef]/;
const ARABIC_OR_ACCENTED = /[\u0620-\u06ffÀ-ư\u1ea0-\u1ef9]/;
/** A bare address ends at CJK or Arabic punctuation, and at a CJK letter before its path begins. */
const BARE_ADDRESS =
  /^(?:\w+:\/\/)?[^\s/\u2e80-\uffef،؛؟“”‘’…—]*(?:\/[^\s\u3000-\u3004\u3008-\u303f\uff00-\uff65،؛؟“”‘’…—]*)?/;
const SIMPLE_EMPHASIS = /^(\*\*)(?![\s*])(?:[^*]|\*[^*]+\*)+?(?<!\s)\*\*(?!\*)|^(\*{1,3})(?!\s)[^*]+(?<!\s)\2(?!\*)/;
/** Chinese that follows a lower-case path segment is the sentence going on, unlike that of `/wiki/Java虚拟机`. */
const SENTENCE_IN_PATH = /(\/[a-z][\w.-]*)[\u3040-\u9fff\uac00-\ud7af].*/;
/** A formula may hold blank lines if it opens on a line of its own. */
const BLOCK_MATH =
  /^ {0,3}(?:\$\$( *\n(?:(?!\$\$)[^])+|(?:(?!\$\$|\n\n)[^])+)\$\$|\\\[(\s(?:(?!\\[[\]])(?:\\[^]|[^\\]))+)\\\]) *(?:\n|$)/;
const INLINE_MATH = /^(?:\$\$((?:\\[^]|[^\\$])+)\$\$|\\\[((?:\\[^[\]]|\\\\|[^\\])+)\\\]|\\\(((?:\\[^()]|[^\\])+)\\\))/;
/** `\[1\]` and `\[sic\]` are escaped brackets, not formulas. */
const BRACKETED_WORDS = /^\\\[(?:\d[\d, ]*|\p{L}{2}[\p{L}\d ,.]*|\\\\)\\\]$/u;
/** `($$) or ($$$)` and `$$ to $$` are price ranges: they hold prose, and no sign of maths. */
const PRICE_RANGE =
  /^\$\$(?! *\n|[^]*[\\^_=+<>{])(?:[),.;:]|[-–/ ]+\$|[^]*(?: \p{L}{2,} |[\u3000-\u9fff\uff00-\uffef]))/u;
/** Endless marks and endless mailbox names, on which the lexer's time grows with the square. */
const ENDLESS_RUN = new RegExp(`([*_~$)])\\1{${MAX_MARK_RUN}}|@(?<=[\\w.!#$%&'*+/=?\`{|}~-]{${MAX_MARK_RUN + 1}}@)`);

const INLINE_MARK = /[*_~`$]+|[[<@]|:\/\/|www\./;
/** Pieces that a code block, table or formula counts as, for the box round it. */
const BOX_PIECES = 20;
const CHARACTERS_PER_PIECE = 10;
const UNBROKEN_TEXT = /[^\n*_~`$[<|]+/g;

export interface MathToken {
  type: 'math';
  raw: string;
  text: string;
  display: boolean;
}

function mathToken(match: RegExpExecArray | null): MathToken | undefined {
  if (!match || BRACKETED_WORDS.test(match[0]) || PRICE_RANGE.test(match[0])) return undefined;
  return { type: 'math', raw: match[0], text: (match[1] ?? match[2] ?? match[3])!.trim(), display: !match[3] };
}

/** Ends the lexing, whose text then shows as it is. */
function keepWithin(limit: number, amount: number): void {
  if (amount > limit) throw new RangeError();
}

/** Adds maths and CJK rules by overriding methods, since marked's extensions search the whole rest at each token. */
class AnswerTokenizer extends Tokenizer {
  private unclosedMarks = 0;
  private reread = 0;
  private quoteDepth = 0;

  override fences(source: string): Tokens.Code | undefined {
    return super.fences(source) ?? (mathToken(BLOCK_MATH.exec(source)) as never);
  }

  override paragraph(source: string): Tokens.Paragraph | undefined {
    return this.stopAtMath(source, (part) => super.paragraph(part));
  }

  override lheading(source: string): Tokens.Heading | undefined {
    // In a list item this is asked at each line, and would search all the lines after it.
    const underline = /\n {0,3}(?:=+|-+)[ \t]*(?:\n|$)/.test(source.slice(0, MAX_UNDERLINED_HEADING));
    return underline ? this.stopAtMath(source, (part) => super.lheading(part)) : undefined;
  }

  override blockquote(source: string): Tokens.Blockquote | undefined {
    this.quoteDepth++;
    const token = super.blockquote(source);
    this.quoteDepth--;
    return token;
  }

  override list(source: string): Tokens.List | undefined {
    const token = super.list(source);
    // After each line that leaves out its `>`, a quote hands its list all the lines that are left.
    if (token && this.quoteDepth) keepWithin(MAX_REREAD_CHARACTERS, (this.reread += source.length - token.raw.length));
    return token;
  }

  override def(source: string): Tokens.Def | undefined {
    // As a link definition, a footnote would vanish.
    return /^ *\[\^/.test(source) ? undefined : super.def(source);
  }

  override table(source: string): Tokens.Table | undefined {
    const [whole = '', , delimiters = '', rows = ''] = this.rules.block.table.exec(source) ?? [];
    if (!delimiters) return undefined;
    // Short rows are padded, so a small text can ask for very many cells.
    const cells = (delimiters.match(/-+/g)?.length ?? 0) * rows.split('\n').length;
    keepWithin(Math.min(MAX_TABLE_CELLS, whole.length), cells);
    return super.table(source);
  }

  override escape(source: string): Tokens.Escape | undefined {
    return (mathToken(INLINE_MATH.exec(source)) as never) ?? super.escape(source);
  }

  override inlineText(source: string): Tokens.Text | undefined {
    const token = super.inlineText(source);
    const math = token?.raw.indexOf('$$', 1) ?? -1;
    return math > 0 ? super.inlineText(source.slice(0, math)) : token;
  }

  override url(source: string): Tokens.Link | undefined {
    const isAddress = /^(?:https?:|ftp:|www\.)/i.test(source);
    if (!isAddress) return super.url(source);
    const [address] = BARE_ADDRESS.exec(source)!;
    keepWithin(MAX_ADDRESS_CHARACTERS, address.length);
    return super.url(address.replace(SENTENCE_IN_PATH, '$1'));
  }

  override emStrong(source: string, masked: string, previous = ''): Tokens.Em | Tokens.Strong | undefined {
    if (!/^[*_]+[^\s*_]|^\*+_|^_+\*/.test(source) || this.unclosedMarks > MAX_UNCLOSED_MARKS) return undefined;
    const token = this.unspacedEmphasis(source, masked, previous) ?? super.emStrong(source, masked, previous);
    const insideWord = source[0] === '_' && /[\p{L}\d]/u.test(previous);
    if (!token && !insideWord) this.unclosedMarks++;
    return token;
  }

  override del(source: string, masked: string, previous = ''): Tokens.Del | undefined {
    // A lone tilde before a digit is a range or an estimate.
    if (!/^~(?:~\S|[^\s\d])/.test(source) || this.unclosedMarks > MAX_UNCLOSED_MARKS) return undefined;
    const [raw, text = ''] = /^~~([^~]+)(?<!\s)~~/.exec(source) ?? [];
    if (raw && CJK.test(previous + text)) return { type: 'del', raw, text, tokens: this.lexer.inlineTokens(text) };
    const token = super.del(source, masked, previous);
    if (!token) this.unclosedMarks++;
    return token;
  }

  /** Lexes again without the display formula that a paragraph ran into. */
  private stopAtMath<T extends Token>(source: string, lex: (source: string) => T | undefined): T | undefined {
    const token = lex(source);
    const at = token?.raw.search(/\n {0,3}(?:\$\$|\\\[) *(?:\n|$)/) ?? -1;
    const before = source.slice(0, Math.max(at, 0));
    // After an odd number of marks, this one closes a formula.
    if (!before || before.split('$$').length % 2 === 0 || !BLOCK_MATH.test(source.slice(at + 1))) return token;
    keepWithin(MAX_REREAD_CHARACTERS, (this.reread += token!.raw.length - at));
    return lex(before);
  }

  /** CommonMark wants a space outside a mark that has punctuation inside it, but many languages write none there. */
  private unspacedEmphasis(source: string, masked: string, previous: string): Tokens.Em | Tokens.Strong | undefined {
    const match = SIMPLE_EMPHASIS.exec(masked.slice(-source.length));
    if (!match) return undefined;
    const marks = (match[1] ?? match[2])!.length;
    const raw = source.slice(0, match[0].length);
    const inside = raw.slice(marks, -marks);
    const edges = previous + inside[0] + inside.at(-1) + source.charAt(raw.length);
    if (!CJK.test(edges) && !(marks > 1 && ARABIC_OR_ACCENTED.test(edges + inside))) return undefined;
    const text = marks === 3 ? raw.slice(1, -1) : inside;
    return { type: marks === 2 ? 'strong' : 'em', raw, text, tokens: this.lexer.inlineTokens(text) };
  }
}

class BoundedLexer extends Lexer {
  pieces = 0;
  private depth = 0;

  constructor() {
    super({ gfm: true, tokenizer: new AnswerTokenizer() });
  }

  override blockTokens<T extends Token[]>(source: string, tokens?: T, clipped?: boolean): T {
    const known = tokens?.length;
    const all = this.descend(() => super.blockTokens(source, tokens, clipped) as T);
    for (const { type } of all.slice(known)) this.pieces += /code|table|math/.test(type) ? BOX_PIECES : 1;
    return all;
  }

  override inlineTokens(source: string, tokens?: Token[]): Token[] {
    return this.descend(() => super.inlineTokens(source, tokens));
  }

  private descend<T>(lex: () => T): T {
    keepWithin(MAX_MARKDOWN_DEPTH, this.depth++);
    const tokens = lex();
    this.depth--;
    return tokens;
  }
}

/** Block structure alone. Inline text is lexed apart, so that what has not changed is not lexed again. */
export interface Blocks {
  tokens: Token[];
  links: Links;
  /** The inline source of each leaf, by the leaf's (empty) `tokens` array, in the order of the text. */
  leaves: Map<Token[], string>;
  /** The pieces left for later text. Below zero, this text did not fit. */
  room: number;
}

/** Lexes within `room` pieces. Text past a limit comes back as one token of type `plain`. */
export function lexBlocks(source: string, room = MAX_MARKDOWN_PIECES): Blocks {
  const lexer = new BoundedLexer();
  const spend = (pieces: number): void => keepWithin(room, (lexer.pieces += pieces));
  try {
    spend(source.split('\n').length);
    const tokens = lexer.blockTokens<Token[]>(source, []);
    const leaves = new Map(lexer.inlineQueue.map((leaf) => [leaf.tokens, leaf.src]));
    spend([...leaves.values()].join('<').split(INLINE_MARK).length);
    // A longer run comes in sheets or is an image's data, and so is not laid out at once.
    const laidOut = source.replace(UNBROKEN_TEXT, (run) => (run.length > MAX_UNBROKEN_TEXT ? '' : run));
    spend(Math.max(0, laidOut.length / CHARACTERS_PER_PIECE - lexer.pieces));
    return { tokens, links: lexer.tokens.links, leaves, room: room - lexer.pieces };
  } catch {
    return { tokens: [{ type: 'plain', raw: source }], links: {}, leaves: new Map(), room: room - lexer.pieces };
  }
}

/** Text past a limit comes back as it is. */
export function lexInline(source: string, links: Links): Token[] {
  const literal = [{ type: 'escape', raw: source, text: source }];
  if (!/[\\`*_~[<&$@\n]|:\/\/|www\./i.test(source)) return literal;
  if (ENDLESS_RUN.test(source)) return literal;
  if (source.length > MAX_MARKDOWN_MARKS && source.split(/[*_~]+|[[<]/).length > MAX_MARKDOWN_MARKS) return literal;
  const lexer = new BoundedLexer();
  lexer.tokens.links = links;
  try {
    return lexer.inlineTokens(source);
  } catch {
    return literal;
  }
}
