import type { Engine } from '../../src/a2ui/engine.js';
import { JsonDocuments, messagesOf } from '../../src/a2ui/read-text.js';
import { KitError, messageOf } from '../../src/errors.js';

export interface Source {
  address: string;
  stop: AbortController;
  /** The messages that were applied. A read that starts again skips as many. */
  received: unknown[];
  /** It was read to its end, so there is nothing to start again. */
  finished?: boolean;
}

/** Draws JSON or JSONL as it arrives. Settles with the first messages, since a stream may stay open. */
export function readSource(source: Source, engine: Engine): Promise<void> {
  const { address, received } = source;
  const { signal } = source.stop;
  const failure = (error: unknown): KitError =>
    new KitError(
      error instanceof KitError ? error.code : 'SOURCE_FAILED',
      `Could not read ${address}: ${messageOf(error)}`,
    );
  let count = 0;
  const documents = new JsonDocuments((document) => {
    const messages = document instanceof Error ? [failure(document)] : messagesOf(document);
    for (const message of messages) if (++count > received.length) received.push(message);
  });

  async function read(onMessages: () => void): Promise<void> {
    const response = await fetch(address, { signal });
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let chunk; (chunk = await reader?.read()) && !chunk.done;) {
      documents.push(chunk.value);
      engine.sync(received, 'src');
      if (count) onMessages();
    }
    documents.end();
    engine.sync(received, 'src');
    source.finished = true;
  }

  return new Promise((resolve) => {
    void read(resolve)
      .catch((error: unknown) => {
        if (!signal.aborted) engine.fail(failure(error));
      })
      .then(resolve);
  });
}
