import type { CSSResult } from 'lit';
import type { Links } from 'marked';
import type { Lazy } from '../../lazy.js';
import { adopt } from '../adopt.js';
import { contentLabels } from '../content-labels.js';
import { blockTrees, lastLeaf } from './blocks.js';
import type { Drawing } from './drawing.js';
import { plainBlock } from './html.js';
import type { MarkdownOptions } from './options.js';
import { lexSection, missingFence, type Section, Sections } from './sections.js';
import { holdSelection } from './selection.js';
import { markdownStyles } from './styles.js';
import { type Drawn, patch, type Tree } from './tree.js';
import { withoutUndecidedLines } from './unfinished.js';

/**
 * Drawing the growing section costs in step with its length, so a long one rests in step with its length too.
 * The cost per second then stays level, and the total linear.
 */
const CHARACTERS_PER_RESTING_MS = 150;
const LONGEST_WITHOUT_REST = 8000;
/** Characters of code that one drawing colours, so that a long block that arrives whole holds up no input. */
const COLOURED_PER_DRAWING = 10_000;

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

interface Finished {
  section: Section;
  trees?: Tree[];
  /** Drawn without a chunk that it needs, or with colouring left for later. */
  waiting?: boolean;
}

/** Draws a text that grows. Finished sections are left alone; only the last is lexed and compared again. */
export class Renderer {
  private text = '';
  private final = true;
  private sections = new Sections();
  private finished: Finished[] = [];
  /** The trees of the first `finishedDrawn` finished sections. */
  private trees: Tree[] = [];
  private finishedDrawn = 0;
  private links: Links = Object.create(null) as Links;
  private tailLinks = '{}';
  private memory = new Map<string, unknown>();
  private readonly kept = new Map<string, unknown>();
  private share = 0;
  private nextTurn?: Promise<void>;
  private readonly drawn: Drawn[] = [];
  private readonly loading = new Map<Lazy<unknown>, Promise<void>>();
  private readonly failed = new Set<Lazy<unknown>>();
  private resting?: Promise<void>;
  private behind = false;
  private destroyed = false;

  constructor(
    private readonly container: HTMLElement,
    private readonly options: MarkdownOptions,
  ) {
    this.adopt(markdownStyles);
    container.classList.add('markdown');
    container.replaceChildren();
  }

  update(text: string, final: boolean): void {
    const retry = final && this.failed.size > 0;
    if (text === this.text && final === this.final && !retry) return;
    if (retry) {
      this.failed.clear();
      this.invalidate((finished) => finished.waiting);
    }
    if (!text.startsWith(this.text)) this.restart();
    const added = text.slice(this.text.length);
    for (const section of this.sections.append(this.text ? added : added.replace(/^\ufeff/, ''))) {
      this.finished.push({ section });
    }
    this.text = text;
    this.final = final;
    if (this.resting && !final && this.sections.tail.length > LONGEST_WITHOUT_REST) this.behind = true;
    else this.draw();
  }

  /** Settles when nothing is left to load or draw. */
  async settled(): Promise<void> {
    while (this.loading.size || this.nextTurn || this.behind)
      await Promise.all([...this.loading.values(), this.nextTurn, this.behind && this.resting]);
  }

  destroy(): void {
    this.destroyed = true;
    patch(this.container, this.drawn, []);
  }

  /** Beneath the owner's own rules, so that those win a tie. */
  private adopt(styles: CSSResult): void {
    const { shadowRoot, ownerDocument } = this.options.owner;
    adopt(shadowRoot ?? ownerDocument, [styles], { beneath: true });
  }

  private restart(): void {
    this.text = '';
    this.sections = new Sections();
    this.finished = [];
    this.kept.clear();
    this.links = Object.create(null) as Links;
    this.invalidate(() => true);
  }

  private invalidate(affected: (finished: Finished) => boolean | undefined): void {
    for (const finished of this.finished) if (affected(finished)) finished.trees = undefined;
    this.trees = [];
    this.finishedDrawn = 0;
    this.memory.clear();
  }

  private draw(): void {
    this.behind = false;
    if (this.destroyed) return;
    this.share = COLOURED_PER_DRAWING;
    const tail = this.lexTail();
    const links = this.collectLinks(tail);
    const remembered = new Map<string, unknown>();
    const from = this.trees.length;
    for (const finished of this.finished.slice(this.finishedDrawn)) {
      finished.trees ??= this.treesOf(finished, links, remembered, false);
      for (const tree of finished.trees) this.trees.push(tree);
    }
    this.finishedDrawn = this.finished.length;
    const tailTrees = this.treesOf({ section: tail }, links, remembered, !this.final);
    this.memory = this.final ? new Map() : remembered;

    let restoreSelection: (() => void) | undefined;
    const beforeRemoval = (): unknown => (restoreSelection ??= holdSelection(this.container));
    patch(this.container, this.drawn, this.trees.concat(tailTrees), beforeRemoval, from);
    restoreSelection?.();
    if (!this.final && tail.source.length > LONGEST_WITHOUT_REST)
      this.rest(tail.source.length / CHARACTERS_PER_RESTING_MS);
  }

  private rest(ms: number): void {
    this.resting ??= pause(ms).then(() => {
      this.resting = undefined;
      if (this.behind) this.draw();
    });
  }

  private lexTail(): Section {
    const tail = lexSection(this.sections.tail, this.sections.room);
    if (this.final) return tail;
    const leaf = lastLeaf(tail.tokens);
    const decided = withoutUndecidedLines(tail.source, !!missingFence(leaf) && leaf!.raw.includes('\n'));
    return decided === tail.source ? tail : lexSection(decided, this.sections.room);
  }

  /** All link definitions so far, of which the first for a name wins. A new one may change earlier sections. */
  private collectLinks(tail: Section): Links {
    const tailLinks = JSON.stringify(tail.links);
    let changed = tailLinks !== this.tailLinks;
    this.tailLinks = tailLinks;
    for (const { section } of this.finished.slice(this.finishedDrawn)) {
      for (const name in section.links) {
        changed ||= !this.links[name];
        this.links[name] ??= section.links[name]!;
      }
    }
    if (changed) this.invalidate(({ section }) => section.leaves.size > 0 && section.source.includes(']'));
    return tailLinks === '{}' ? this.links : Object.assign(Object.create(null) as Links, tail.links, this.links);
  }

  private treesOf(target: Finished, links: Links, remembered: Map<string, unknown>, growing: boolean): Tree[] {
    const { labels = contentLabels.english, onError = console.warn } = this.options;
    target.waiting = false;
    let missing = 0;
    const drawing: Drawing = {
      ...this.options,
      labels,
      onError,
      links,
      adopt: (styles) => this.adopt(styles),
      need: (chunk) => {
        if (!chunk.value) {
          target.waiting = true;
          missing++;
          this.load(chunk, onError);
        }
        return chunk.value;
      },
      remember: <T>(key: string, make: () => T): T => {
        const value = (this.memory.get(key) as T | undefined) ?? make();
        // A stand-in for a missing chunk must not be reused: its next user would not know to wait.
        if (!target.waiting && growing) remembered.set(key, value);
        return value;
      },
      inTurn: <T>(key: string, make: () => T): T | undefined => {
        if (this.kept.has(key)) return this.kept.get(key) as T;
        if (this.share <= 0) {
          target.waiting = true;
          this.drawNextTurn();
          return undefined;
        }
        const missingBefore = missing;
        const value = make();
        if (missing > missingBefore) return value;
        this.kept.set(key, value);
        this.share -= key.length;
        return value;
      },
    };
    try {
      return blockTrees(target.section, drawing, growing);
    } catch (error) {
      onError(error);
      return [plainBlock(target.section.source)];
    }
  }

  private drawWaiting(): void {
    this.invalidate((finished) => finished.waiting);
    this.draw();
  }

  private drawNextTurn(): void {
    this.nextTurn ??= pause(0).then(() => {
      this.nextTurn = undefined;
      this.drawWaiting();
    });
  }

  private load(chunk: Lazy<unknown>, onError: (error: unknown) => void): void {
    if (this.loading.has(chunk) || this.failed.has(chunk)) return;
    const fail = (error: unknown): void => {
      this.failed.add(chunk);
      onError(error);
    };
    this.loading.set(
      chunk,
      chunk
        .load()
        .then(() => this.drawWaiting(), fail)
        .finally(() => this.loading.delete(chunk)),
    );
  }
}
