import { KitError } from '../errors.js';
import type { HttpOptions } from './transport.js';

/** The address of a route below the endpoint. The endpoint's own query stays. */
export function below({ endpoint = '' }: HttpOptions, segments: string[], query = ''): string {
  // No escape keeps a browser from reading these as steps along the path.
  const dots = segments.find((segment) => segment === '.' || segment === '..');
  if (dots) throw new KitError('INVALID_SETTING', `"${dots}" cannot be the id of a thread or agent. Choose another.`);
  const [, base, ownQuery = ''] = /^([^?#]*?)\/*(?:\?([^#]*))?(?:#|$)/.exec(endpoint)!;
  const queries = [ownQuery, query].filter(Boolean).join('&');
  return `${[base, ...segments.map(encodeURIComponent)].join('/')}${queries && `?${queries}`}`;
}
