import type { Message, RunAgentInput } from '@ag-ui/core';
import type { KitError } from '../../errors.js';
import { isObject } from '../../json/values.js';
import { type HttpRequest, prepared } from '../http.js';
import { below } from '../routes.js';
import { streamFrames } from '../sse.js';
import type { EventStream, HttpOptions, Transport } from '../transport.js';
import { ChunkTranslator } from './to-events.js';
import { toUIMessages } from './to-ui-messages.js';

/** Most apps have no resume route. From another origin, its refusal lacks CORS headers and looks like no network. */
const isMissingRoute = ({ code, status = 0 }: KitError): boolean =>
  code === 'NOT_A_STREAM' || code === 'NETWORK_ERROR' || [400, 404, 405].includes(status);

/** Talks to a route that answers with the AI SDK's UI message stream. */
export function aiSdkTransport(options: HttpOptions): Transport {
  async function* stream(input: RunAgentInput, transcript: readonly Message[], init: HttpRequest): EventStream {
    const translator = new ChunkTranslator(input, transcript);
    let sawChunk = false;
    let sawDone = false;
    try {
      for await (const chunks of streamFrames(options, init, () => (sawDone = true))) {
        sawChunk = true;
        yield translator.translate(chunks);
      }
    } catch (error) {
      // What came before a bad chunk in the same piece still counts.
      if (sawChunk) yield translator.translate([]);
      if (!translator.complete || (error as KitError).code !== 'STREAM_INCOMPLETE') throw error;
    }
    // A route that writes its own chunks need not send `finish`.
    if (translator.complete || (sawChunk && sawDone)) yield translator.end();
  }

  return {
    async *run(input, { signal, transcript, regenerate, rewindsTo }) {
      const messages = toUIMessages(transcript, input.resume);
      const last = messages.at(-1);
      const hasState = !isObject(input.state) || Object.keys(input.state).length > 0;
      const body = {
        ...(input.forwardedProps as object),
        ...(input.tools?.length && { pageTools: input.tools }),
        ...(input.context?.length && { pageContext: input.context }),
        ...(hasState && { state: input.state as unknown }),
        id: input.threadId,
        trigger: regenerate ? 'regenerate-message' : 'submit-message',
        messageId: last?.role === 'assistant' ? last.id : rewindsTo,
        messages,
      };
      yield* stream(input, transcript, { body: await prepared(options, body), signal });
    },
    async *resume(input, { signal, transcript }) {
      const url = below(options, [input.threadId, 'stream']);
      try {
        yield* stream(input, transcript, { url, signal });
      } catch (error) {
        if (!isMissingRoute(error as KitError)) throw error;
      }
    },
  };
}
