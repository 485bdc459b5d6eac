import { KitError } from '../errors.js';
import { Refusal } from './request.js';

type Origins = string | readonly string[] | ((origin: string) => boolean);

/** The other origins whose pages may call: a list, `'*'` or a test. `credentials` lets them send cookies. */
export type Cors = Origins | { origin: Origins; credentials?: boolean };

function isSameOrigin({ headers, url }: Request, origin: string): boolean {
  // The browser's own verdict holds behind a proxy, where the request's address is an internal one.
  const site = headers.get('sec-fetch-site');
  if (site) return site === 'same-origin';
  const host = headers.get('x-forwarded-host') ?? headers.get('host') ?? new URL(url).host;
  return URL.canParse(origin) && new URL(origin).host === host.toLowerCase();
}

function originTest(origins: Origins, credentials: boolean): (origin: string) => boolean {
  if (typeof origins === 'function') return origins;
  const list = [origins].flat();
  if (list.includes('*')) {
    if (!credentials) return () => true;
    throw new KitError(
      'INVALID_OPTION',
      'cors: "*" with credentials lets any site act as your users. List the origins.',
    );
  }
  const allowed = new Set(
    list.map((entry) => {
      if (URL.canParse(entry) && new URL(entry).host) return `${new URL(entry).protocol}//${new URL(entry).host}`;
      throw new KitError('INVALID_OPTION', `cors: "${entry}" is not an origin such as "https://app.example.com".`);
    }),
  );
  return (origin) => allowed.has(origin);
}

/** Returns a function that gives a request's CORS headers, and refuses an origin that is not allowed. */
export function corsPolicy(cors: Cors): (request: Request) => Record<string, string> {
  const { origin: origins, credentials = false } =
    typeof cors === 'object' && 'origin' in cors ? cors : { origin: cors };
  const allows = originTest(origins, credentials);
  return (request) => {
    const origin = request.headers.get('origin');
    if (origin === null || isSameOrigin(request, origin)) return {};
    if (!allows(origin)) throw new Refusal(403, 'ORIGIN_NOT_ALLOWED', `The "cors" option does not allow ${origin}.`);
    return {
      'access-control-allow-origin': origin,
      'access-control-expose-headers': 'retry-after',
      ...(credentials && { 'access-control-allow-credentials': 'true' }),
      ...(request.method === 'OPTIONS' && {
        'access-control-allow-methods': 'POST',
        'access-control-allow-headers': request.headers.get('access-control-request-headers') ?? 'content-type',
        'access-control-max-age': '600',
      }),
    };
  };
}
