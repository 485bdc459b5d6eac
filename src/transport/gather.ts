import { DRAW_MS, throttle } from '../throttle.js';

/** A little longer than a view waits between drawings, so that a batch finds the view ready and is not held twice. */
const GATHER_MS = DRAW_MS + 5;
/** The start of an answer, and all of a short one, goes on piece by piece. */
const FIRST_PIECES = 30;
/** More than this is worth a task of its own. */
const BATCH_BYTES = 16_000;

/**
 * Waking the parser, the client and its listeners for each token costs more than their work does. This hands on a
 * dense stream's pieces together. It still reads each at once, since a reset discards what the browser holds.
 *
 * The function that it returns gives the next pieces, or none at the end. A failure comes after the pieces before it.
 */
export function gather(reader: ReadableStreamDefaultReader<Uint8Array>): () => Promise<Uint8Array[]> {
  const held: Uint8Array[] = [];
  let bytes = 0;
  let isOver = false;
  let wake: (() => void) | undefined;
  const release = throttle(() => wake?.(), GATHER_MS);

  async function readAll(): Promise<void> {
    try {
      for (let count = 0, piece; (piece = (await reader.read()).value); count++) {
        held.push(piece);
        if (count < FIRST_PIECES || (bytes += piece.length) > BATCH_BYTES) release.flush();
        else release.request();
      }
    } finally {
      isOver = true;
      release.flush();
    }
  }
  const reading = readAll();
  reading.catch(() => {});

  return async () => {
    while (!held.length && !isOver) await new Promise<void>((resolve) => (wake = resolve));
    if (!held.length) await reading;
    bytes = 0;
    return held.splice(0);
  };
}
