import { KitError } from '../errors.js';
import { FREE_USES, LONG_TEXT_CHARACTERS, MAX_REUSED_CHARACTERS, VALUE_CHARACTERS } from '../limits.js';
import { Allowance } from './allowance.js';

function sizeOf(value: unknown): number {
  let size = VALUE_CHARACTERS;
  // Inline media is not laid out as text.
  if (typeof value === 'string') return value.startsWith('data:') ? size : size + value.length;
  if (typeof value === 'object') for (const key in value) size += sizeOf(value[key as never]);
  return size;
}

/**
 * Bounds how much one update draws of the same large values. Their first uses cost no more than the message did, but
 * templates and bindings can repeat a few kilobytes into gigabytes.
 */
export class Reuse {
  private readonly uses = new Map<unknown, number>();
  private readonly sizes = new Map<unknown, number>();
  private readonly allowance = new Allowance(MAX_REUSED_CHARACTERS);

  /** Throws past the limit. What a function only reads costs far less than what is drawn. */
  count(value: unknown, isDrawn = true): void {
    const isText = typeof value === 'string';
    if (isText ? value.length <= LONG_TEXT_CHARACTERS : typeof value !== 'object') return;
    if (!this.isReused(value)) return;
    const size = this.sizes.get(value) ?? sizeOf(value);
    this.sizes.set(value, size);
    this.spend(isDrawn || isText ? size : size / VALUE_CHARACTERS);
  }

  /** Like `count`, for a template that lists `length` rows of `items`. */
  countRows(items: unknown, length: number): void {
    if (this.isReused(items)) this.spend(length * VALUE_CHARACTERS);
  }

  private isReused(value: unknown): boolean {
    if (!this.uses.size) queueMicrotask(() => [this.uses, this.sizes].forEach((each) => each.clear()));
    const uses = (this.uses.get(value) ?? 0) + 1;
    this.uses.set(value, uses);
    return uses > FREE_USES;
  }

  private spend(size: number): void {
    if (size <= LONG_TEXT_CHARACTERS || this.allowance.take(size - LONG_TEXT_CHARACTERS)) return;
    throw new KitError('DATA_ERROR', `It repeats data past the limit of ${MAX_REUSED_CHARACTERS} characters at once.`);
  }
}
