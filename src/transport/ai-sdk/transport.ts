import type { Message, RunAgentInput } from '@ag-ui/core';
import { KitError } from '../../errors.js';
import { isObject } from '../../json/values.js';
import { below, type HttpRequest, prepared } from '../http.js';
import { streamFrames } from '../sse.js';
import type { EventStream, HttpOptions, Transport } from '../transport.js';
import { type Native, nativeOf } from './parts.js';
import { ChunkTranslator } from './to-events.js';
import { toUIMessages } from './to-ui-messages.js';

/** The end of the answer that the next response extends, unless the user has spoken since. */
function continuedAnswer(transcript: readonly Message[]): Native {
  const last = transcript.findLast((message) => nativeOf(message).message || message.role === 'user');
  return nativeOf(last).message ? nativeOf(last) : {};
}

/** Talks to a route that answers with the AI SDK's UI message stream. */
export function aiSdkTransport(options: HttpOptions): Transport {
  async function* stream(
    { threadId, runId }: RunAgentInput,
    transcript: readonly Message[],
    init: HttpRequest,
  ): EventStream {
    const earlierCall = (id: string): Native =>
      nativeOf(
        transcript
          .flatMap((message) => ('toolCalls' in message && message.toolCalls) || [])
          .findLast((call) => call.id === id),
      );
    const translator = new ChunkTranslator({ threadId, runId }, continuedAnswer(transcript), earlierCall);
    let sawChunk = false;
    let sawDone = false;
    for await (const chunks of streamFrames(options, init, () => (sawDone = true))) {
      sawChunk = true;
      yield translator.translate(chunks);
    }
    // A route that writes its own chunks need not send `finish`.
    if (sawChunk && sawDone) yield translator.translate([{ type: 'finish' }]);
  }

  return {
    async *run(input, { signal, transcript, regenerate }) {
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
        messageId: last?.role === 'assistant' ? last.id : undefined,
        messages,
      };
      yield* stream(input, transcript, { body: await prepared(options, body), signal });
    },
    async *resume(input, { signal, transcript }) {
      const url = below(options, [input.threadId, 'stream']);
      try {
        yield* stream(input, transcript, { url, signal });
      } catch (error) {
        // Most apps have no such route.
        if (!(error instanceof KitError && (error.code === 'NOT_A_STREAM' || [404, 405].includes(error.status ?? 0))))
          throw error;
      }
    },
  };
}
