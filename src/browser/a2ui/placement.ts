import type { ChildRef, PlaceOptions } from '../../a2ui/component.js';
import { furtherUse } from '../../a2ui/rows.js';
import { focusedElement } from '../focused-element.js';
import { type Row, WindowedList, arrange } from '../windowed-list.js';
import { checkLength } from './workload.js';

const FIRST_SCREEN = 16;

/** Makes each key unique, since a list may name one child twice. */
function unique(refs: readonly ChildRef[]): readonly string[] {
  if (refs.length < 2 || new Set(refs).size === refs.length) return refs;
  const seen = new Map<string, number>();
  return refs.map((ref) => {
    const count = seen.get(ref) ?? 0;
    seen.set(ref, count + 1);
    return count ? furtherUse(ref, count) : ref;
  });
}

/** The children in one container, by key. */
export class Placement {
  private readonly rows = new Map<string, Row>();
  private list?: WindowedList<string>;
  private length = 0;
  private wrap: PlaceOptions['wrap'];

  constructor(
    private readonly container: HTMLElement,
    private readonly draw: (ref: ChildRef) => Row,
  ) {}

  set(refs: readonly ChildRef[], { rowHeight, wrap }: PlaceOptions = {}): void {
    if (!rowHeight && !this.list) checkLength(refs);
    const keys = unique(refs);
    this.wrap = wrap;
    const known = this.length;
    this.length = keys.length;
    if (this.list) {
      this.list.set(keys);
      // A short list that became long fills its first screen now, not a frame later.
      if (known < FIRST_SCREEN && known < keys.length) this.list.reveal(keys[known]!);
      return;
    }
    if (this.rows.size) {
      const kept = new Set(keys);
      for (const [key, row] of this.rows) {
        if (kept.has(key)) continue;
        this.rows.delete(key);
        row.destroy();
        row.node.remove();
      }
    }
    if (rowHeight) return this.startWindowing(keys, rowHeight);
    for (const key of keys) if (!this.rows.has(key)) this.rows.set(key, this.row(key));
    arrange(
      this.container,
      keys.map((key) => this.rows.get(key)!.node),
    );
  }

  destroy(): void {
    this.list?.destroy();
    this.rows.forEach((row) => row.destroy());
  }

  /** Rows that are drawn already move into the list, with their state. */
  private startWindowing(keys: readonly string[], rowHeight: number): void {
    const hadFocus = this.container.matches(':focus-within');
    const draw = (key: string): Row => this.rows.get(key) ?? this.row(key);
    this.list = new WindowedList(this.container, { draw, rowHeight, from: 'start' });
    this.list.set(keys);
    for (const key of this.rows.keys()) this.list.reveal(key);
    this.rows.clear();
    // Firefox would drop the keys typed into a moved field until the next frame.
    if (hadFocus) focusedElement()?.focus({ preventScroll: true });
  }

  private row(key: string): Row {
    const child = this.draw(key);
    const wrapper = this.wrap?.();
    wrapper?.append(child.node);
    return wrapper ? { node: wrapper, destroy: () => child.destroy() } : child;
  }
}
