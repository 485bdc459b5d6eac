/** What `draw` makes for one key. */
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

/**
 * A keyed vertical list whose cost follows what is near the viewport. Rows sit in `.rows` blocks with
 * `content-visibility: auto`. A block of a long list is drawn when the reader, the keyboard focus, a search or
 * printing nears it, and then stays, so that typed text and live widgets are never lost.
 */
export declare class WindowedList<K> {
  constructor(container: HTMLElement, options: WindowedListOptions<K>);
  /** Replaces the keys, which are unique. Rows whose key stays keep their node. */
  set(keys: readonly K[]): void;
  /** Adds a key at the end, in constant time. */
  append(key: K): void;
  /** Draws a key's row now if it is not drawn yet, and returns it. */
  reveal(key: K): Row | undefined;
  destroy(): void;
}
