import { KitError, messageOf, toKitError } from '../errors.js';
import { isObject, parseOr } from '../json/values.js';
import type { HttpOptions, Protocol, SentRequest } from './transport.js';

export interface HttpRequest {
  url?: string;
  /** A request with a body is a `POST` of JSON. */
  body?: unknown;
  accept?: string;
  signal?: AbortSignal;
}

const ADVICE: Record<number, string | undefined> = {
  401: 'Sign in again, then retry.',
  404: 'Check endpoint and protocol. A CopilotKit runtime needs protocol="copilotkit".',
  413: 'The conversation or an attachment is too large.',
};

/** A server that fails on another protocol's request sends no stream to tell by, but its complaint often does. */
function protocolAdvice(status: number, complaint: string, protocol: Protocol = 'ag-ui'): string | undefined {
  if (![400, 422, 500].includes(status) || protocol === 'copilotkit') return undefined;
  if (/missing method/i.test(complaint)) return 'A CopilotKit runtime needs protocol="copilotkit".';
  if (protocol === 'ai-sdk') {
    return /(thread|run)_?id/i.test(complaint) ? 'An AG-UI endpoint needs protocol="ag-ui".' : undefined;
  }
  // Frameworks hide the cause of an uncaught error, which is how a stock AI SDK route meets an AG-UI request.
  const fits = /\bparts\b|^(internal server error)?$/i.test(complaint.trim());
  return fits ? 'If this is an AI SDK route, set protocol="ai-sdk".' : undefined;
}

async function refusal(response: Response, protocol?: Protocol): Promise<KitError> {
  const { status, headers } = response;
  const text = await response.text().catch(() => '');
  const body = parseOr(text, text);
  const stated = isObject(body) ? (body.message ?? (isObject(body.error) ? body.error.message : body.error)) : body;
  const reason = typeof stated === 'string' && !/^\s*</.test(stated) ? stated.trim().slice(0, 300) : '';
  const after = headers.get('retry-after') ?? '';
  const seconds = Math.ceil(/^\d+$/.test(after) ? Number(after) : (Date.parse(after) - Date.now()) / 1000);
  const retryAfter = seconds >= 0 ? seconds : undefined;
  const parts = [
    `The agent's server answered ${status}${reason && ` (${reason})`}.`,
    ADVICE[status] ?? protocolAdvice(status, text, protocol),
    retryAfter && `Try again in ${retryAfter} s.`,
  ];
  return new KitError('HTTP_ERROR', parts.filter(Boolean).join(' '), { status, retryAfter });
}

/** Sends one request with the page's current headers. Anything but a 2xx answer throws a `KitError`. */
export async function request(
  options: HttpOptions,
  { url = options.endpoint, body, accept, signal }: HttpRequest,
): Promise<Response> {
  if (!options.endpoint || !url) throw new KitError('NO_ENDPOINT', 'There is no agent to talk to. Set endpoint.');
  let init: Omit<SentRequest, 'url'>;
  try {
    const headers = new Headers(typeof options.headers === 'function' ? await options.headers() : options.headers);
    headers.set('accept', accept ?? 'text/event-stream');
    if (body) headers.set('content-type', 'application/json');
    init = { headers, method: body ? 'POST' : 'GET', body: body ? JSON.stringify(body) : undefined };
  } catch (error) {
    throw toKitError(error, 'REQUEST_FAILED', 'The request could not be prepared: ');
  }
  options.onRequest?.({ url, ...init });
  let response: Response;
  try {
    response = await (options.fetch ?? fetch)(url, { ...init, signal, credentials: options.credentials });
  } catch (cause) {
    const offline = (globalThis.navigator as Navigator | undefined)?.onLine === false;
    const message = offline
      ? 'You are offline. Reconnect, then retry.'
      : `The agent could not be reached (${messageOf(cause)}). Its server may be down, or may not allow this page's origin (CORS).`;
    throw new KitError('NETWORK_ERROR', message, { cause });
  }
  if (!response.ok) throw await refusal(response, options.protocol);
  return response;
}

/** The body of a run after the page's `prepareBody`. */
export const prepared = async (options: HttpOptions, body: object): Promise<unknown> =>
  (await options.prepareBody?.(body as Record<string, unknown>)) ?? body;

/** The address of a route below the endpoint. The endpoint's own query stays. */
export function below({ endpoint = '' }: HttpOptions, segments: string[], query = ''): string {
  const [, base, ownQuery = ''] = /^([^?#]*?)\/*(?:\?([^#]*))?(?:#|$)/.exec(endpoint)!;
  const queries = [ownQuery, query].filter(Boolean).join('&');
  return `${[base, ...segments.map(encodeURIComponent)].join('/')}${queries && `?${queries}`}`;
}
