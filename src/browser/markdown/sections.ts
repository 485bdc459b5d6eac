import type { Token } from 'marked';
import { type Blocks, lexBlocks } from './lexer.js';
import { openFormulaAt } from './unfinished.js';

/** A run of blocks that later text cannot change, other than by defining a link. */
export interface Section extends Blocks {
  source: string;
}

/** Before an unindented line that follows a blank one or opens a fence. A few characters of it must be known. */
const CUT = /\n(?:[ \t]*\n(?=[^\s\d*+-]|[*+-][^]|\d+(?:[^\d.)]|[.)][^]))|(?=(?:```+[^`\n]*|~~~.*)\n))/g;
const ITEM = /^(?:[*+-]|\d{1,9}[.)])\s/;
const HAS_ITEM = /^ {0,3}(?:[*+-]|\d{1,9}[.)])\s/m;
const RAW_BLOCKS = [
  [/^ *<(?:script|pre|style|textarea)(?:\s|>|$)/i, /<\/(?:script|pre|style|textarea)>/gi],
  [/^ *<!--/, /-->/g],
  [/^ *<\?/, /\?>/g],
  [/^ *<!\[CDATA\[/, /\]\]>/g],
  [/^ *<![a-z]/i, />/g],
] as const;
/** Failed cuts after which the search takes ever longer strides, to keep the whole linear. */
const PATIENT_TRIES = 8;

/** The line that would close a fenced block, if it is still open. */
export function missingFence(token: Token | undefined): RegExp | undefined {
  const fence = token?.type === 'code' && /^ {0,3}(`{3,}|~{3,})/.exec(token.raw)?.[1];
  const closer = fence ? new RegExp(`\\n {0,3}${fence}[\`~]*[ \\t]*(?=\\n)`, 'g') : undefined;
  return closer && `${token!.raw}\n`.search(closer) < 0 ? closer : undefined;
}

/** What must still come before a section may end, if anything. */
function awaited({ tokens, source }: Section): RegExp | undefined {
  const last = tokens.findLast((token) => token.type !== 'space');
  if (last?.type === 'html') {
    const closer = RAW_BLOCKS.find(([opener]) => opener.test(last.raw))?.[1];
    if (closer && last.raw.search(closer) < 0) return closer;
    if (!/\n[ \t]*\n$/.test(source)) return /\n/g;
  }
  const prose = tokens.map(({ type, raw }) => (/^(paragraph|heading)$/.test(type) ? raw : '\n')).join('');
  if (openFormulaAt(prose) >= 0) return /\$\$|\\\]/g;
  let open = 0;
  for (const { type, raw } of tokens) {
    if (type !== 'html') continue;
    for (const [, slash] of raw.matchAll(/<(\/?)(?:details|div|table|blockquote|[dou]l)\b/gi)) open += slash ? -1 : 1;
  }
  return missingFence(last) ?? (open > 0 ? /<\//g : undefined);
}

export const lexSection = (source: string, room?: number): Section => ({ source, ...lexBlocks(source, room) });

/**
 * Cuts text into sections as it arrives. Each cut depends only on the text up to just after it, so the sections
 * are the same however the text was split.
 */
export class Sections {
  /** The text after the last cut. */
  tail = '';
  /** The pieces left for the tail. */
  room?: number;
  private searchFrom = 0;
  private awaited?: RegExp;
  private tries = 0;
  private afterReturn = false;

  /** Returns the sections that this text finishes. */
  append(text: string): Section[] {
    if (text) {
      this.tail += (this.afterReturn ? text.replace(/^\n/, '') : text)
        .replace(/\r\n?/g, '\n')
        .replaceAll('\0', '\ufffd');
      this.afterReturn = text.endsWith('\r');
    }
    const finished: Section[] = [];
    for (let end = this.nextCut(); end; end = this.nextCut()) {
      const source = this.tail.slice(0, end);
      this.searchFrom = end;
      if (ITEM.test(this.tail.slice(end, end + 11)) && HAS_ITEM.test(source)) continue;
      const section = lexSection(source, this.room);
      if (section.room < 0) {
        // All the rest stays in the tail, which shows as plain text.
        this.room = 0;
        this.searchFrom = Infinity;
        break;
      }
      this.awaited = awaited(section);
      if (this.awaited) {
        this.searchFrom = ++this.tries > PATIENT_TRIES ? end * 2 : end - 1;
      } else {
        finished.push(section);
        this.room = section.room;
        this.tail = this.tail.slice(end);
        this.searchFrom = this.tries = 0;
      }
    }
    return finished;
  }

  private nextCut(): number | undefined {
    for (const pattern of this.awaited ? [this.awaited, CUT] : [CUT]) {
      pattern.lastIndex = this.searchFrom;
      if (!pattern.test(this.tail)) return undefined;
      this.searchFrom = pattern.lastIndex;
      this.awaited = undefined;
    }
    return this.searchFrom;
  }
}
