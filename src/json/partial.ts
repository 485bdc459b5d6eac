import { JSONParser } from '@streamparser/json';

/** The parser reports a string only while it is between escapes. */
const UNFINISHED_ESCAPE = /(?<!\\)((?:\\\\)*)\\(?:u[\da-f]{0,3})?$/i;

/** The value as far as the text has come, or as far as it is JSON. */
function readSoFar(text: string): unknown {
  const parser = new JSONParser({ emitPartialTokens: true, emitPartialValues: true });
  let root: unknown;
  parser.onValue = ({ value, key, parent, stack, partial }) => {
    root = stack.length ? (stack[1]?.value ?? parent) : value;
    // The parser leaves an unfinished string or number out of its parent.
    if (partial && parent && value !== undefined && key !== '__proto__') Reflect.set(parent, key!, value);
  };
  parser.onError = () => {};
  parser.write(text.replace(UNFINISHED_ESCAPE, '$1'));
  return root;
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
      value = readSoFar(text) ?? value;
      readLength = text.length;
    }
    return value;
  };
}
