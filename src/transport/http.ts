import { KitError, messageOf, toKitError, unlessOffline } from '../errors.js';
import { lazy } from '../lazy.js';
import type { HttpOptions, Protocol, SentRequest } from './transport.js';

export interface HttpRequest {
  url?: string;
  /** A request with a body is a `POST` of JSON. */
  body?: unknown;
  accept?: string;
  signal?: AbortSignal;
}

/** `fetch` copies a string several times on the main thread, and a blob once. */
const BLOB_FROM_CHARACTERS = 500_000;

export const explanations = lazy(() => import('./explain.js'));

async function refusal(response: Response, protocol: Protocol | undefined, sent: unknown): Promise<KitError> {
  const { status, headers } = response;
  const after = headers.get('retry-after') ?? '';
  const seconds = Math.ceil(/^\d+$/.test(after) ? Number(after) : (Date.parse(after) - Date.now()) / 1000);
  const retryAfter = seconds >= 0 ? seconds : undefined;
  // Whatever refused the request may refuse the wording's chunk too.
  const detail = await explanations
    .load()
    .then(({ explainRefusal }) => explainRefusal(response, retryAfter, protocol, sent))
    .catch(() => '.');
  return new KitError('HTTP_ERROR', `The agent's server answered ${status}${detail}`, { status, retryAfter });
}

/** Sends one request with the page's current headers. Anything but a 2xx answer throws a `KitError`. */
export async function request(
  options: HttpOptions,
  { url = options.endpoint, body, accept, signal }: HttpRequest,
): Promise<Response> {
  if (!options.endpoint || !url) throw new KitError('NO_ENDPOINT', 'There is no agent to talk to. Set endpoint.');
  let init: Omit<SentRequest, 'url'>;
  try {
    const given = (typeof options.headers === 'function' ? await options.headers() : options.headers) ?? [];
    const entries = (Symbol.iterator in given ? [...given] : Object.entries(given)) as [string, string][];
    // `Headers` would send a missing token as the word "undefined".
    const headers = new Headers(entries.filter(([, value]) => value != null));
    headers.set('accept', accept ?? 'text/event-stream');
    if (body) headers.set('content-type', 'application/json');
    init = { headers, method: body ? 'POST' : 'GET', body: body ? JSON.stringify(body) : undefined };
  } catch (error) {
    throw toKitError(error, 'REQUEST_FAILED', 'The request could not be prepared: ');
  }
  options.onRequest?.({ url, ...init });
  const isLarge = !options.fetch && init.body && init.body.length > BLOB_FROM_CHARACTERS;
  const sent = { ...init, body: isLarge ? new Blob([init.body!]) : init.body };
  let response: Response;
  try {
    response = await (options.fetch ?? fetch)(url, { ...sent, signal, credentials: options.credentials });
  } catch (cause) {
    const message = `The agent could not be reached (${messageOf(cause)}). Its server may be down, or may not allow this page's origin (CORS). Retry in a moment.`;
    throw new KitError('NETWORK_ERROR', unlessOffline(message), { cause });
  }
  if (!response.ok) throw await refusal(response, options.protocol, body);
  return response;
}

/** The body of a run after the page's `prepareBody`. */
export const prepared = async (options: HttpOptions, body: object): Promise<unknown> =>
  (await options.prepareBody?.(body as Record<string, unknown>)) ?? body;
