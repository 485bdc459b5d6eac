import { isSecretName, REDACTED } from './secrets.js';

/** In a query, these plain words usually carry a credential too. */
export const isSecretParameter = (name: string): boolean =>
  /^(key|code|state|ticket|k|t)$/i.test(name) || isSecretName(name);

/** Decodes each run of escapes that is valid, so that one stray `%` hides nothing else. */
export const decode = (part: string): string =>
  !part.includes('%') ? part : new URLSearchParams(`=${part.replaceAll('&', '%26').replaceAll('+', '%2B')}`).get('')!;

/**
 * Removes the credentials of an absolute or relative address, and passes each other part of its path, query and
 * fragment, decoded, through `mask`. A part that `mask` leaves alone keeps its spelling.
 */
export function redactUrl(url: string, mask: (part: string) => string): string {
  if (/^\s*data:/i.test(url)) return `data:${REDACTED}`;
  const maskPart = (part: string, decoded = decode(part)): string => {
    const masked = mask(decoded);
    return masked === decoded ? part : masked;
  };
  const maskPair = (pair: string): string => {
    const split = pair.indexOf('=');
    if (split < 0) return maskPart(pair);
    const [name, value] = [pair.slice(0, split), pair.slice(split + 1)];
    if (isSecretParameter(decode(name))) return `${name}=${REDACTED}`;
    // Beside a bare `@`, nothing was escaped, so a plus is part of an email.
    const decoded = decode(value.includes('@') ? value : value.replaceAll('+', ' '));
    // A redirect target has parameters of its own.
    const nested =
      decoded.length < value.length && /[=@]/.test(decoded) && /[?#]|\/\//.test(decoded) && redactUrl(decoded, mask);
    return `${maskPart(name)}=${nested && nested !== decoded ? nested : maskPart(value, decoded)}`;
  };

  const [, scheme = '', host = '', path = '', rest = ''] =
    /^(?:((?:[a-z][a-z\d+.-]*:)?\/\/)(?:[^/?#]*@)?([^/?#]*))?([^?#]*)(.*)$/is.exec(url)!;
  // As in `/reset-password/x7k2`.
  const maskSegment = (segment: string, index: number, all: string[]): string =>
    /\d/.test(segment) && segment.length > 5 && isSecretName(all[index - 1] ?? '')
      ? REDACTED
      : segment.replace(/[^;]+/g, maskPair);
  return scheme + host + path.split('/').map(maskSegment).join('/') + rest.replace(/[^?#&]+/g, maskPair);
}
