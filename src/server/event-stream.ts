import type { AgentEvent } from './agent.js';

export interface EventStreamOptions {
  /** Aborted by the stream when its reader leaves; aborting it ends the stream. */
  run: AbortController;
  keepAliveMs: number;
  /** Turns a failure into the text that the client may see. */
  describeError(error: unknown): string;
}

/** Server-sent events that are pulled one at a time, so a slow reader holds the agent back. */
export function eventStream(
  events: AsyncGenerator<AgentEvent>,
  { run, keepAliveMs, describeError }: EventStreamOptions,
): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder();
  const frame = (event: AgentEvent): Uint8Array => encoder.encode(`data: ${JSON.stringify(event)}\n\n`);
  let timer: ReturnType<typeof setInterval> | undefined;
  let open = true;

  function end(controller?: ReadableStreamDefaultController): void {
    if (!open) return;
    open = false;
    clearInterval(timer);
    controller?.close();
    // Runs the agent's `finally` blocks. Not awaited: an agent that ignores its signal may never get there.
    events.return(undefined).catch(describeError);
  }

  return new ReadableStream<Uint8Array>({
    start(controller) {
      if (run.signal.aborted) return end(controller);
      run.signal.addEventListener('abort', () => end(controller));
      if (keepAliveMs <= 0) return;
      timer = setInterval(() => {
        if (controller.desiredSize! > 0) controller.enqueue(encoder.encode(': keep-alive\n\n'));
      }, keepAliveMs);
    },
    async pull(controller) {
      try {
        const { done, value } = await events.next();
        if (done) end(controller);
        else if (open) controller.enqueue(frame(value));
      } catch (error) {
        if (!open) return;
        controller.enqueue(frame({ type: 'RUN_ERROR', code: 'AGENT_FAILED', message: describeError(error) }));
        end(controller);
        run.abort();
      }
    },
    cancel() {
      end();
      run.abort();
    },
  });
}
