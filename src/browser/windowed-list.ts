import { css } from 'lit';
import { type Deferrer, drawWhenNeeded } from './draw-when-needed.js';
import { focusedElement } from './focused-element.js';

/** What `draw` makes for one key. Its owner may swap `node` for another in place. */
export interface Row {
  node: ChildNode;
  destroy(): void;
}

export interface WindowedListOptions<K> {
  draw(key: K): Row;
  /** A guess in pixels, for rows that have not been drawn. */
  rowHeight: number;
  /** The end that the reader sees first. */
  from: 'start' | 'end';
}

/** Goes in the shadow root that holds a list. The container is a flex column, whose gap and alignment rows follow. */
export const windowedListStyles = css`
  .rows {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: inherit;
    align-items: inherit;
    align-self: stretch;
    content-visibility: auto;
    overflow-clip-margin: 8px;
  }

  .rows:only-child {
    display: contents;
  }

  .undrawn {
    flex: none;
    align-self: stretch;
    overflow-anchor: none;
  }
`;

/** Up to this many rows are all drawn, so that the browser's own search finds them however it is opened. */
const ORDINARY_LENGTH = 300;
const BLOCK_HEIGHT = 1000;
const LOOK_AHEAD = '600px';
const SLICE_MS = 8;

/** Neighbouring keys in one element: a block of drawn rows, or a gap that only holds their place. */
interface Segment<K> {
  element: HTMLElement;
  keys: K[];
  drawn: boolean;
}

/** Puts a node in place. `moveBefore` keeps the focus and live frames of one that is already in the page. */
function place(parent: HTMLElement, node: ChildNode, before: ChildNode | null): void {
  if (node.isConnected && parent.isConnected && 'moveBefore' in parent) return parent.moveBefore(node, before);
  const focused = node.isConnected && focusedElement();
  parent.insertBefore(node, before);
  if (focused && focused !== focusedElement()) focused.focus({ preventScroll: true });
}

/** Makes `nodes` the first children of `parent`, moving only those that are out of place. */
export function arrange(parent: HTMLElement, nodes: ChildNode[]): void {
  let cursor = parent.firstChild;
  for (const node of nodes) {
    if (node === cursor) cursor = cursor.nextSibling;
    else place(parent, node, cursor);
  }
}

/**
 * A keyed vertical list whose cost follows what is near the viewport. Rows sit in `.rows` blocks with
 * `content-visibility: auto`. A block of a long list is drawn when the reader nears it, or when tabbing, a search or
 * printing needs it, and then stays, so that typed text and live widgets are never lost.
 */
export class WindowedList<K> implements Deferrer {
  private keys: K[] = [];
  private segments: Segment<K>[] = [];
  private readonly rows = new Map<K, Row>();
  private readonly blockLength: number;
  private observer?: IntersectionObserver;
  private stopWaiting?: () => void;
  private slice?: ReturnType<typeof setTimeout>;

  /** The list owns the children of `container`. */
  constructor(
    private readonly container: HTMLElement,
    private readonly options: WindowedListOptions<K>,
  ) {
    this.blockLength = Math.max(4, Math.round(BLOCK_HEIGHT / options.rowHeight));
  }

  /** Replaces the keys, which are unique. Rows whose key stays keep their node. */
  set(keys: readonly K[]): void {
    const known = this.keys.length;
    if (this.keys.every((key, index) => key === keys[index])) {
      if (keys.length > known) this.extend(keys.slice(known));
    } else {
      this.keys = [...keys];
      this.regroup();
      this.drawWhatIsDue();
    }
  }

  /** Adds a key at the end, whatever the length of the list. */
  append(key: K): void {
    this.extend([key]);
  }

  /** Draws a key's row now if it is not drawn yet, and returns it. */
  reveal(key: K): Row | undefined {
    const gap = this.rows.has(key) ? undefined : this.gaps().find(({ keys }) => keys.includes(key));
    if (gap) this.drawBlock(gap, gap.keys.indexOf(key));
    return this.rows.get(key);
  }

  drawAll(atOnce: boolean): void {
    clearTimeout(this.slice);
    const deadline = atOnce ? Infinity : performance.now() + SLICE_MS;
    do {
      // Both edges of each gap, since the focus may be about to enter it from either.
      for (const gap of this.gaps()) this.drawBlock(gap, 0);
      if (!atOnce) for (const gap of this.gaps()) this.drawBlock(gap, Infinity);
    } while (this.observer && performance.now() < deadline);
    if (this.observer && this.container.isConnected) this.slice = setTimeout(() => this.drawAll(false));
  }

  destroy(): void {
    clearTimeout(this.slice);
    this.set([]);
  }

  private gaps(): Segment<K>[] {
    return this.segments.filter(({ drawn }) => !drawn);
  }

  private segment(keys: K[], drawn: boolean): Segment<K> {
    const element = document.createElement('div');
    element.className = drawn ? 'rows' : 'undrawn';
    return { element, keys, drawn };
  }

  private extend(keys: readonly K[]): void {
    let gap = this.segments.at(-1);
    if (!gap || gap.drawn) {
      this.segments.push((gap = this.segment([], false)));
      this.container.append(gap.element);
    }
    for (const key of keys) {
      this.keys.push(key);
      gap.keys.push(key);
    }
    this.drawWhatIsDue();
  }

  /** Sorts the keys into segments again. A drawn row stays in its block unless the new order forbids it. */
  private regroup(): void {
    const kept = new Set(this.keys);
    for (const [key, row] of this.rows) {
      if (kept.has(key)) continue;
      this.rows.delete(key);
      row.destroy();
      row.node.remove();
    }

    const before = this.segments;
    const homes = new Map<K, number>();
    before.forEach(({ keys, drawn }, index) => drawn && keys.forEach((key) => homes.set(key, index)));
    const after: Segment<K>[] = [];
    let blockIndex = -1;
    let undrawn: K[] = [];
    for (const key of this.keys) {
      const home = homes.get(key);
      if (home === undefined) {
        undrawn.push(key);
        continue;
      }
      if (home > blockIndex) {
        if (undrawn.length) after.push(this.segment(undrawn.splice(0), false));
        after.push({ ...before[(blockIndex = home)]!, keys: [] });
      }
      for (const each of [...undrawn, key]) after.at(-1)!.keys.push(each);
      undrawn = [];
    }
    if (undrawn.length) after.push(this.segment(undrawn, false));

    this.segments = after;
    const used = new Set(after.map(({ element }) => element));
    after.forEach((segment) => segment.drawn && this.fill(segment));
    for (const { element } of before) if (!used.has(element)) element.remove();
    arrange(this.container, [...used]);
  }

  private drawWhatIsDue(): void {
    const { from } = this.options;
    const edge = this.segments.at(from === 'start' ? 0 : -1);
    if (this.keys.length <= ORDINARY_LENGTH) {
      for (let gap; (gap = this.segments.find(({ drawn }) => !drawn));) this.split(gap, 0);
    } else if (edge && !edge.drawn) {
      this.split(edge, from === 'start' ? 0 : Infinity);
    }
    this.watchGaps();
  }

  private drawBlock(gap: Segment<K>, near: number): void {
    this.split(gap, near);
    this.watchGaps();
  }

  /** Draws one block of a gap, starting as near to the index `near` as a whole block fits. */
  private split(gap: Segment<K>, near: number): void {
    const at = this.segments.lastIndexOf(gap);
    const start = Math.max(0, Math.min(near, gap.keys.length - this.blockLength));
    const previous = this.segments[at - 1];
    const joins = !start && previous?.drawn && previous.keys.length + gap.keys.length <= this.blockLength;
    const block = joins ? previous : this.segment([], true);
    const rest = gap.keys.splice(start);
    block.keys.push(...rest.splice(0, this.blockLength));
    const parts = [gap, ...(joins ? [] : [block]), this.segment(rest, false)].filter(({ keys }) => keys.length);
    this.segments.splice(at, 1, ...parts);
    gap.element.replaceWith(...parts.map(({ element }) => element));
    this.fill(block);
  }

  private fill({ element, keys }: Segment<K>): void {
    element.style.containIntrinsicBlockSize = `auto ${keys.length * this.options.rowHeight}px`;
    for (const key of keys) if (!this.rows.has(key)) this.rows.set(key, this.options.draw(key));
    arrange(
      element,
      keys.map((key) => this.rows.get(key)!.node),
    );
  }

  private watchGaps(): void {
    // Observing afresh also reports a gap that is still in view after a block was cut from it.
    this.observer?.disconnect();
    if (this.rows.size === this.keys.length) {
      this.stopWaiting?.();
      this.observer = this.stopWaiting = undefined;
      return;
    }
    this.stopWaiting ??= drawWhenNeeded(this);
    this.observer ??= new IntersectionObserver((entries) => entries.forEach((entry) => this.drawInView(entry)), {
      rootMargin: LOOK_AHEAD,
      scrollMargin: LOOK_AHEAD,
    });
    for (const { element, keys } of this.gaps()) {
      element.style.height = `${keys.length * this.options.rowHeight}px`;
      this.observer.observe(element);
    }
  }

  private drawInView({
    target,
    isIntersecting,
    intersectionRect,
    boundingClientRect,
  }: IntersectionObserverEntry): void {
    const gap = isIntersecting && this.segments.find(({ element }) => element === target);
    if (!gap) return;
    const middle = intersectionRect.top + intersectionRect.height / 2 - boundingClientRect.top;
    const first = Math.floor(middle / this.options.rowHeight - this.blockLength / 2);
    // Snapping to an edge leaves no sliver of a gap beside rows that are drawn.
    const nearEnd = first + 2 * this.blockLength > gap.keys.length && first >= this.blockLength;
    this.drawBlock(gap, nearEnd ? Infinity : first < this.blockLength ? 0 : first);
  }
}
