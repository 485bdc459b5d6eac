import { createParser } from 'eventsource-parser';
import { KitError, messageOf } from '../errors.js';
import { isObject, type JsonObject, parseOr } from '../json/values.js';
import { MAX_EVENT_CHARACTERS, STREAM_IDLE_MS } from '../limits.js';
import { incomplete, isWebPage, malformed } from './clean.js';
import { gather } from './gather.js';
import { explanations, type HttpRequest, request } from './http.js';
import type { HttpOptions } from './transport.js';

export type Frame = JsonObject & { type: string };

/** How long a connection may stay open after its run, in case another run follows. */
const LINGER_MS = 1000;

export function notAStream({ status }: Response, start: string): KitError {
  const what = isWebPage(start)
    ? 'a web page, perhaps a sign-in page. Sign in again, then retry.'
    : `${JSON.stringify(start.slice(0, 80))} instead of an event stream. Check endpoint and protocol.`;
  return new KitError('NOT_A_STREAM', `The endpoint answered with ${what}`, { status });
}

export const idleMsOf = ({ idleTimeoutMs = STREAM_IDLE_MS }: HttpOptions): number => idleTimeoutMs || Infinity;

export const silent = (idleMs: number): KitError =>
  new KitError(
    'STREAM_SILENT',
    `The agent sent nothing for ${idleMs / 1000} s (idleTimeoutMs). Check your connection, then retry.`,
  );

/** Sends a request and yields the JSON frames of its answer, in one array for those that arrived together. */
export async function* streamFrames(
  options: HttpOptions,
  init: HttpRequest & { isReplay?: boolean },
  onDone?: () => void,
): AsyncGenerator<Frame[]> {
  const idleMs = idleMsOf(options);
  const closer = new AbortController();
  const { signal } = closer;
  // `AbortSignal.any` would keep every stream of a long-lived signal in memory.
  const close = (): void => closer.abort();
  init.signal?.throwIfAborted();
  init.signal?.addEventListener('abort', close);
  let failure: KitError | undefined;
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  let lastHeard = Date.now();
  const checkSilence = (): void => {
    if (Date.now() - lastHeard < idleMs) return;
    failure = silent(idleMs);
    closer.abort();
  };
  // One slow timer costs less than a new one for every piece.
  const watchdog = setInterval(checkSilence, Math.min(idleMs / 4, 10_000));
  // A page's own `fetch` may not honour the signal.
  const hangUp = (): void => void reader?.cancel().catch(() => {});
  signal.addEventListener('abort', hangUp);

  const frames: Frame[] = [];
  let count = 0;
  let ended = false;
  let isOver = false;
  let lingering: ReturnType<typeof setTimeout> | undefined;
  const parser = createParser({
    maxBufferSize: MAX_EVENT_CHARACTERS,
    onError({ type }) {
      if (type !== 'max-buffer-size-exceeded') return;
      failure = new KitError(
        'EVENT_TOO_LARGE',
        `The agent sent an event of over ${MAX_EVENT_CHARACTERS} characters. Retry, or ask for less.`,
      );
    },
    onEvent({ data }) {
      if (failure || !data.trim()) return;
      if (data === '[DONE]') {
        isOver = true;
        return onDone?.();
      }
      const frame = parseOr(data, undefined);
      if (isObject(frame) && typeof frame.type === 'string') {
        if (frame.type.startsWith('RUN_')) isOver = frame.type !== 'RUN_STARTED';
        frames.push(frame as Frame);
      } else failure = ended ? incomplete() : malformed(`${data.slice(0, 80)} is no event`);
    },
  });

  try {
    const response = await request(options, { ...init, signal });
    reader = response.body?.getReader();
    const next = reader && gather(reader);
    const decoder = new TextDecoder();
    let start = '';
    while (next && !ended && !failure) {
      if (isOver && !init.isReplay) lingering ??= setTimeout(hangUp, LINGER_MS);
      const pieces = await next();
      ended = !pieces.length;
      lastHeard = Date.now();
      const text = ended ? decoder.decode() : pieces.map((piece) => decoder.decode(piece, { stream: true })).join('');
      if (start.length < 80) start += text;
      // The last frame may lack its blank line.
      parser.feed(ended ? `${text}\n\n` : text);
      if (!frames.length) continue;
      clearTimeout(lingering);
      lingering = undefined;
      if (!count && frames[0]!.type !== (options.protocol === 'ai-sdk' ? 'start' : 'RUN_STARTED')) {
        (await explanations.load().catch(() => {}))?.checkProtocol(frames[0]!, options.protocol);
      }
      count += frames.length;
      yield frames.splice(0);
    }
    if (!count && !failure && /^\s*(?!data:|event:|id:|retry:|:)\S/.test(start)) throw notAStream(response, start);
  } catch (cause) {
    if (failure || cause instanceof KitError) throw failure ?? cause;
    throw incomplete(`The connection broke in mid-answer (${messageOf(cause)})`, cause);
  } finally {
    clearInterval(watchdog);
    clearTimeout(lingering);
    init.signal?.removeEventListener('abort', close);
    if (!ended) closer.abort();
  }
  if (failure) throw failure;
}
