import { isObject } from '../../src/json/values.js';
import { MAX_INSPECTOR_CREDENTIALS } from '../../src/limits.js';
import { isSecretName, maskTokens, REDACTED } from '../../src/redact/secrets.js';
import { decode, isSecretParameter, redactUrl } from '../../src/redact/url.js';

const HARMLESS_HEADERS = /^(accept|accept-language|content-type)$/;
const SCHEME = /^(Bearer|Basic|Token|ApiKey) +/i;
/** A shorter value would match all over ordinary text. */
const SHORTEST = 6;
/** Beside a credential, such a value is more likely a setting, as in `auth: { provider: 'google' }`. */
const PLAIN_WORDS = /^\p{L}\p{Ll}{0,11}([ -]\p{L}\p{Ll}{0,11})*$/u;
/** A replay depends on these, and they never hold a credential. */
const STRUCTURE = new Set(['type', 'role', 'op', 'format']);

const hidingSecretKeys = (key: string, value: unknown): unknown => (isSecretName(key) ? REDACTED : value);

/** A copy of `forwardedProps` or the like, without the values of its secret-looking keys. */
export const withoutSecretKeys = (data: unknown): unknown => JSON.parse(JSON.stringify(data ?? {}, hidingSecretKeys));

/** Learns the credentials that requests carry, and keeps them out of all that is shown or saved, echoes included. */
export class Credentials {
  /** Each spelling with what replaces it, the least recently used first. */
  private readonly known = new Map<string, string>();
  private longestFirst?: [string, string][];

  headers(headers: Headers): Record<string, string> {
    const entries = Array.from(headers, ([name, value]) => {
      if (HARMLESS_HEADERS.test(name)) return [name, value];
      // Any other header is hidden, but only a likely secret is hunted elsewhere: a tenant's name may be in messages.
      if (isSecretName(name) || /key/.test(name) || maskTokens(value) !== value) this.learn(value);
      if (/cookie/.test(name)) for (const part of value.split(/[;=]\s*/)) if (!PLAIN_WORDS.test(part)) this.learn(part);
      return [name, REDACTED];
    });
    return Object.fromEntries(entries);
  }

  /** The address with no value in its query, since any name may stand for a credential. `threadId` is not one. */
  url(url: string, threadId: string): string {
    const [address = '', query = ''] = url.split(/[?#](.*)/s);
    const shown = redactUrl(address, (part) => (part === threadId ? part : maskTokens(part)));
    for (const part of address.split(/[/;=:@]/)) if (!shown.includes(part)) this.learn(decode(part), part);
    const pairs = query
      .split(/[&#]/)
      .filter(Boolean)
      .map((pair) => {
        const [name = '', value] = pair.split(/=(.*)/s);
        const hidden = value === undefined ? REDACTED : `${name}=${REDACTED}`;
        const decoded = decode(value ?? name);
        if (decoded !== threadId && (isSecretParameter(name) || maskTokens(decoded) !== decoded))
          this.learn(decoded, value);
        if (value) for (const lead of '?&') this.remember(lead + pair, lead + hidden);
        return hidden;
      });
    return pairs.length ? `${shown}?${pairs.join('&')}` : shown;
  }

  /** Learns the values of the secret-looking keys in `forwardedProps`, and what looks secret below them. */
  scan(data: unknown, belowSecret = false): void {
    if (!data || typeof data !== 'object') return;
    for (const [key, value] of Object.entries(data)) {
      const isSecret = isSecretName(key);
      if (typeof value !== 'string') this.scan(value, belowSecret || isSecret);
      else if (isSecret || (belowSecret && !PLAIN_WORDS.test(value))) this.learn(value);
    }
  }

  /** JSON without any credential seen so far. */
  json(value: unknown, indent?: number): string {
    const clean = (key: string, each: unknown): unknown => {
      if (typeof each === 'string') return STRUCTURE.has(key) ? each : this.text(each);
      if (key === 'forwardedProps') return withoutSecretKeys(each);
      if (!isObject(each) || Object.keys(each).every((name) => this.text(name) === name)) return each;
      return Object.fromEntries(Object.entries(each).map(([name, item]) => [this.text(name), item]));
    };
    return JSON.stringify(value, clean, indent) ?? '';
  }

  text(text: string): string {
    this.longestFirst ??= [...this.known].sort(([a], [b]) => b.length - a.length);
    let clean = text;
    for (const [secret, hidden] of this.longestFirst)
      if (clean.includes(secret)) clean = clean.split(secret).join(hidden);
    return clean;
  }

  private learn(value: string, asWritten = value): void {
    const secret = value.replace(SCHEME, '');
    if (secret.length < SHORTEST) return;
    const inQuery = new URLSearchParams({ '': secret }).toString().slice(1);
    const inJson = JSON.stringify(secret).slice(1, -1);
    const spellings = [secret, asWritten.replace(SCHEME, ''), inQuery, inQuery.replaceAll('+', '%20'), inJson];
    for (const spelling of spellings) this.remember(spelling, REDACTED);
  }

  private remember(spelling: string, hidden: string): void {
    if (!this.known.delete(spelling)) this.longestFirst = undefined;
    this.known.set(spelling, hidden);
    if (this.known.size > MAX_INSPECTOR_CREDENTIALS) this.known.delete(this.known.keys().next().value!);
  }
}
