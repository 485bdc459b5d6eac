import untruncateModule from 'untruncate-json';
import { parseOr } from './values.js';

// Node sees this CommonJS package's default export one level down.
const untruncate = ((untruncateModule as { default?: unknown }).default ?? untruncateModule) as (
  json: string,
) => string;

/** The library skips the character after a `\u` escape, so escapes pass it behind a NUL, which JSON never holds. */
function completed(text: string): string {
  const masked = text.replace(/\\\\|\\u([\da-f]{4})/gi, (match, digits?: string) => (digits ? `\0${digits}` : match));
  return untruncate(masked).replaceAll('\0', '\\u');
}

/** Short texts are read at every change. */
const ALWAYS_READ = 4000;
/** A long one is read again once it has grown by this share, which keeps the total cost linear. */
const GROWTH = 1.05;

/** Makes a reader for one JSON text that is still arriving. It returns the best value so far. */
export function partialReader(): (text: string) => unknown {
  let value: unknown;
  let readLength = 0;
  return (text) => {
    const isDue = text.length < ALWAYS_READ || text.length > readLength * GROWTH || text.length < readLength;
    if (isDue && text.length !== readLength) {
      value = parseOr(completed(text), value);
      readLength = text.length;
    }
    return value;
  };
}
