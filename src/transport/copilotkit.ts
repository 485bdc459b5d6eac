import type { RunAgentInput } from '@ag-ui/core';
import { KitError } from '../errors.js';
import { isObject, type JsonObject, parseOr } from '../json/values.js';
import { incomplete, isWebPage } from './clean.js';
import { type HttpRequest, prepared, request } from './http.js';
import { below } from './routes.js';
import { type Frame, idleMsOf, notAStream, silent, streamFrames } from './sse.js';
import type { AgentEvent, EventStream, HttpOptions, Transport } from './transport.js';

interface Runtime {
  key: string;
  singleRoute: boolean;
  agentId: string;
}

const OTHER_PROTOCOLS = 'Set protocol="ag-ui" or protocol="ai-sdk".';

/** The runtime knows a run by the id in its request, whatever id the agent reports. */
const runIdOf = ({ input, runId }: Frame): string => String((isObject(input) && input.runId) || runId);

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
    const idleMs = idleMsOf(options);
    const timeout = idleMs < Infinity ? AbortSignal.timeout(idleMs) : undefined;
    const signal = AbortSignal.any([init.signal ?? [], timeout ?? []].flat());
    try {
      const response = await request(options, { ...init, signal, accept: 'application/json' });
      const text = await response.text().catch(() => Promise.reject(incomplete()));
      if (isWebPage(text)) throw notAStream(response, text);
      const body = parseOr(text, {});
      return isObject(body) ? body : {};
    } catch (error) {
      throw timeout?.aborted ? silent(idleMs) : error;
    }
  }

  /** Nothing, if this is not where the runtime describes itself. */
  async function infoFrom(init: HttpRequest): Promise<JsonObject | undefined> {
    const info = await json(init).catch((error: KitError): JsonObject => {
      const wrongRoute = [400, 404, 405, 422].includes(error.status ?? 0);
      if (init.body && error.status === 500) error.message += ` If it is no CopilotKit runtime: ${OTHER_PROTOCOLS}`;
      // An unknown route often lacks CORS headers or gives the site's start page, so only the second try decides.
      if (wrongRoute || (!init.body && /^(NETWORK_ERROR|NOT_A_STREAM)$/.test(error.code))) return {};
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

  /** Reads a stream, and notes which of its runs is live. A replay has no `runId` of its own. */
  async function* follow(init: HttpRequest, threadId: string, runId?: string): AsyncGenerator<Frame[]> {
    let started = false;
    // A replay has many runs, so the end of one says nothing about the connection.
    for await (const frames of streamFrames(options, { ...init, isReplay: !runId })) {
      for (const frame of frames) {
        if (frame.type === 'RUN_STARTED') {
          started = true;
          unfinished = { threadId, runId: runId ?? runIdOf(frame) };
        } else if (started && frame.type.startsWith('RUN_')) unfinished = undefined;
      }
      yield frames;
    }
  }

  /** The thread's runs as the runtime keeps them: all, or from one run on. */
  async function* replay(input: RunAgentInput, signal: AbortSignal, fromRunId?: string): EventStream {
    let reached = fromRunId === undefined;
    for await (const frames of follow(await route('connect', input, signal), input.threadId)) {
      const wanted = frames.filter(
        (frame) => (reached ||= frame.type === 'RUN_STARTED' && runIdOf(frame) === fromRunId),
      );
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
      const { threadId, runId } = input;
      // If this fails, the run itself tells why.
      const isBlocked = await stop(threadId).then(
        () => false,
        () => true,
      );
      const init = await route('run', await prepared(options, input), signal);
      // A run that could not be stopped is still the one to stop, until another is seen to start.
      if (!isBlocked) unfinished = { threadId, runId };
      yield* follow(init, threadId, runId) as EventStream;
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
