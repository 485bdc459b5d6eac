import { KitError } from '../errors.js';
import { MAX_REQUEST_BYTES } from '../limits.js';
import { type Agent, runEvents } from './agent.js';
import { type Cors, corsPolicy } from './cors.js';
import { eventStream } from './event-stream.js';
import { readRunInput, Refusal } from './request.js';

type Verdict<User> = User | Response | false | null | undefined;

export interface AgentHandlerOptions<User = unknown> {
  /** Each is served at `<basePath>/<name>`. `default`, or the only one, is also served at `<basePath>`. */
  agents: Record<string, Agent<User>>;
  /** Where the handler is mounted. Without it, a single agent answers on any path and several by its last part. */
  basePath?: string;
  cors?: Cors | false;
  /** Runs before the body is read. A `Response` is sent as it is, a falsy value gives 401, anything else is `user`. */
  authenticate?(request: Request): Verdict<User> | Promise<Verdict<User>>;
  /** Receives internal errors, which are logged by default. A string that it returns is shown to the client. */
  onError?(error: unknown, request: Request): string | void;
  maxBodyBytes?: number;
  /** How often an idle stream gets a comment, so that proxies keep it open. 0 turns that off. */
  keepAliveMs?: number;
}

const STREAM_HEADERS = {
  'content-type': 'text/event-stream; charset=utf-8',
  'cache-control': 'no-store, no-transform',
  'x-accel-buffering': 'no',
};

/** Clients differ in which characters they escape. */
function unescaped(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

const segmentsOf = (path: string): string[] => path.split('/').filter(Boolean).map(unescaped);

function agentFinder<User>({
  agents,
  basePath,
}: AgentHandlerOptions<User>): (pathname: string) => Agent<User> | undefined {
  const entries = Object.entries(agents ?? {});
  if (!entries.length) throw new KitError('INVALID_OPTION', 'createAgentHandler needs at least one agent in "agents".');
  for (const [name, agent] of entries) {
    if (typeof agent !== 'function' && typeof agent?.runAgent !== 'function') {
      throw new KitError('INVALID_OPTION', `Agent "${name}" must be a generator function or an AG-UI agent object.`);
    }
  }
  const byName = new Map(entries);
  const only = entries.length === 1 ? entries[0]![1] : undefined;
  const base = segmentsOf(basePath ?? '');
  return (pathname) => {
    const segments = segmentsOf(pathname);
    if (basePath === undefined) return only ?? byName.get(segments.at(-1) ?? 'default');
    if (segments.length > base.length + 1 || base.some((part, index) => part !== segments[index])) return undefined;
    const name = segments[base.length];
    return name ? byName.get(name) : (only ?? byName.get('default'));
  };
}

/** Serves AG-UI agents as a standard Fetch handler. It keeps nothing between requests. */
export function createAgentHandler<User = unknown>(
  options: AgentHandlerOptions<User>,
): (request: Request) => Promise<Response> {
  const { authenticate, maxBodyBytes = MAX_REQUEST_BYTES, keepAliveMs = 15_000 } = options;
  if (!(maxBodyBytes > 0)) throw new KitError('INVALID_OPTION', '"maxBodyBytes" must be a number above 0.');
  if (!Number.isFinite(keepAliveMs))
    throw new KitError('INVALID_OPTION', '"keepAliveMs" must be a number; 0 is never.');
  const findAgent = agentFinder(options);
  const corsHeaders = corsPolicy(options.cors || []);

  function describeError(error: unknown, request: Request): string {
    try {
      const text = options.onError ? options.onError(error, request) : console.error(error);
      if (typeof text === 'string') return text;
    } catch (hookError) {
      console.error(error, hookError);
    }
    return 'The agent failed. The server log has the cause.';
  }

  async function respond(request: Request): Promise<Response> {
    if (request.method === 'OPTIONS') return new Response(null, { status: 204, headers: { allow: 'POST, OPTIONS' } });
    if (request.method !== 'POST') throw new Refusal(405, 'METHOD_NOT_ALLOWED', 'Start a run with POST.');

    const user = await authenticate?.(request);
    // Not `instanceof`: some servers replace the global class, and a refusal must never pass for a user.
    if (Object.prototype.toString.call(user) === '[object Response]' || user instanceof Response)
      return user as Response;
    if (authenticate && !user) throw new Refusal(401, 'UNAUTHORIZED', 'Sign in to use this agent.');

    const { pathname } = new URL(request.url);
    const agent = findAgent(pathname);
    if (!agent) throw new Refusal(404, 'AGENT_NOT_FOUND', `No agent is served at ${pathname}.`);
    const input = await readRunInput(request, maxBodyBytes);

    const run = new AbortController();
    if (request.signal.aborted) run.abort();
    request.signal.addEventListener('abort', () => run.abort(), { signal: run.signal });
    const events = runEvents(agent, input, { request, signal: run.signal, user: user as User });
    const body = eventStream(events, { run, keepAliveMs, describeError: (error) => describeError(error, request) });
    return new Response(body, { headers: STREAM_HEADERS });
  }

  return async (request) => {
    let cors: Record<string, string> = {};
    let response: Response;
    try {
      cors = corsHeaders(request);
      response = await respond(request);
    } catch (error) {
      const { status, code, message } =
        error instanceof Refusal ? error : new Refusal(500, 'INTERNAL_ERROR', describeError(error, request));
      response = Response.json(
        { code, message },
        { status, headers: status === 405 ? { allow: 'POST, OPTIONS' } : {} },
      );
    }
    // A response from `authenticate` may have immutable headers.
    const headers = new Headers(response.headers);
    for (const [name, value] of Object.entries(cors)) headers.set(name, value);
    headers.append('vary', 'Origin');
    return new Response(response.body, { status: response.status, headers });
  };
}
