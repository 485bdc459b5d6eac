import type { RunAgentInput } from '@ag-ui/core';
import { KitError } from '../errors.js';
import { isObject, type JsonObject } from '../json/values.js';
import { below, type HttpRequest, prepared, request } from './http.js';
import { type Frame, streamFrames } from './sse.js';
import type { AgentEvent, EventStream, HttpOptions, Transport } from './transport.js';

interface Runtime {
  key: string;
  singleRoute: boolean;
  agentId: string;
}

const OTHER_PROTOCOLS = 'Set protocol="ag-ui" or protocol="ai-sdk".';

/** A replayed run patches the state that it was sent, which only its input holds. */
function withStartingState(frame: Frame): Frame[] {
  const snapshot = frame.type === 'RUN_STARTED' && isObject(frame.input) && frame.input.state;
  return isObject(snapshot) && Object.keys(snapshot).length ? [frame, { type: 'STATE_SNAPSHOT', snapshot }] : [frame];
}

/** Talks to a CopilotKit runtime v2, whether it has one route or many. */
export function copilotKitTransport(options: HttpOptions): Transport {
  let known: Runtime | undefined;
  /** The run whose end has not come. It outlives its connection, and keeps the thread busy. */
  let unfinished: { threadId: string; runId: string } | undefined;

  async function json(init: HttpRequest): Promise<JsonObject> {
    const body: unknown = await (
      await request(options, { ...init, accept: 'application/json' })
    )
      .json()
      .catch(() => {});
    return isObject(body) ? body : {};
  }

  /** Nothing, if this is not where the runtime describes itself. */
  async function infoFrom(init: HttpRequest): Promise<JsonObject | undefined> {
    const info = await json(init).catch((error: KitError): JsonObject => {
      const wrongRoute = [400, 404, 405, 422].includes(error.status ?? 0);
      if (init.body && error.status === 500) error.message += ` If it is no CopilotKit runtime: ${OTHER_PROTOCOLS}`;
      // An unknown route often lacks CORS headers, so only the second try decides that the server is away.
      if (wrongRoute || (!init.body && error.code === 'NETWORK_ERROR')) return {};
      throw error;
    });
    return isObject(info.agents) ? info : undefined;
  }

  async function runtime(signal?: AbortSignal): Promise<Runtime> {
    const key = `${options.endpoint} ${options.agentId}`;
    if (known?.key === key) return known;
    const multiRoute = await infoFrom({ url: below(options, ['info']), signal });
    const info = multiRoute ?? (await infoFrom({ body: { method: 'info' }, signal }));
    if (!info) {
      throw new KitError('WRONG_PROTOCOL', `This endpoint is not a CopilotKit runtime. ${OTHER_PROTOCOLS}`);
    }
    if (info.mode === 'intelligence') {
      throw new KitError('NOT_SUPPORTED', 'The CopilotKit runtime is in "intelligence" mode, which is not supported.');
    }
    const names = Object.keys(info.agents as JsonObject);
    const agentId = options.agentId ?? (names.length === 1 ? names[0]! : 'default');
    if (!names.includes(agentId)) {
      throw new KitError(
        'UNKNOWN_AGENT',
        `The runtime has no agent "${agentId}". Set agent-id to one of: ${names.join(', ')}.`,
      );
    }
    return (known = { key, singleRoute: !multiRoute, agentId });
  }

  async function route(action: string, body: unknown, signal?: AbortSignal, threadId?: string): Promise<HttpRequest> {
    const { singleRoute, agentId } = await runtime(signal);
    if (singleRoute) return { body: { method: `agent/${action}`, params: { agentId, threadId }, body }, signal };
    return { url: below(options, ['agent', agentId, action, ...(threadId ? [threadId] : [])]), body, signal };
  }

  async function* stream(action: string, input: RunAgentInput, signal: AbortSignal): AsyncGenerator<Frame[]> {
    const { threadId } = input;
    const init = await route(action, action === 'run' ? await prepared(options, input) : input, signal);
    if (action === 'run') unfinished = { threadId, runId: input.runId };
    // A replay has many runs, so the end of one says nothing about the connection.
    const reading = { ...init, isReplay: action === 'connect' };
    for await (const frames of streamFrames(options, reading)) {
      for (const { type, runId } of frames) {
        if (type === 'RUN_STARTED' && action === 'connect') unfinished = { threadId, runId: String(runId) };
        if (type === 'RUN_FINISHED' || type === 'RUN_ERROR') unfinished = undefined;
      }
      yield frames;
    }
  }

  /** The thread's runs as the runtime keeps them: all, or from one run on. */
  async function* replay(input: RunAgentInput, signal: AbortSignal, fromRunId?: string): EventStream {
    let reached = fromRunId === undefined;
    for await (const frames of stream('connect', input, signal)) {
      const wanted = frames.filter(({ type, runId }) => (reached ||= type === 'RUN_STARTED' && runId === fromRunId));
      yield wanted.flatMap(withStartingState) as unknown as AgentEvent[];
    }
  }

  /** Names the run, so that one which another tab has started since goes on. */
  async function stop(threadId: string): Promise<void> {
    if (unfinished?.threadId !== threadId) return;
    const { runId } = unfinished;
    const { stopped } = await json(await route('stop', { runId }, undefined, threadId));
    if (stopped && unfinished?.runId === runId) unfinished = undefined;
  }

  return {
    oneRunAtATime: true,
    async *run(input, { signal }) {
      // If this fails, the run itself tells why.
      await stop(input.threadId).catch(() => {});
      yield* stream('run', input, signal) as EventStream;
    },
    connect: (input, { signal }) => replay(input, signal),
    resume: (input, { signal }) => replay(input, signal, input.runId),
    stop,
    async listThreads() {
      const { singleRoute, agentId } = await runtime();
      const threads: JsonObject[] = [];
      const cursors = new Set<unknown>();
      for (let cursor: unknown = ''; typeof cursor === 'string' && !cursors.has(cursor);) {
        cursors.add(cursor);
        const query = new URLSearchParams({ agentId, ...(cursor && { cursor }) }).toString();
        const page = await json(
          singleRoute
            ? { body: { method: 'resource/request', params: { path: `/threads?${query}`, httpMethod: 'GET' } } }
            : { url: below(options, ['threads'], query) },
        );
        threads.push(...(Array.isArray(page.threads) ? page.threads.filter(isObject) : []));
        cursor = page.nextCursor;
      }
      return threads.map(({ id, name, updatedAt }) => ({
        id: String(id),
        title: typeof name === 'string' ? name : undefined,
        updatedAt: Date.parse(String(updatedAt)) || undefined,
      }));
    },
  };
}
