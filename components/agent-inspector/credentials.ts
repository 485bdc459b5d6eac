import { isObject } from '../../src/json/values.js';
import { isSecretName, maskTokens, REDACTED } from '../../src/redact/secrets.js';
import { redactUrl } from '../../src/redact/url.js';

const HARMLESS_HEADERS = /^(accept|accept-language|content-type)$/;
/** A shorter value would match all over ordinary text. */
const SHORTEST = 6;
const REMEMBERED = 200;

/** Learns the credentials that requests carry, and keeps them out of all that is shown or saved, echoes included. */
export class Credentials {
  private readonly known = new Set<string>();

  headers(headers: Headers): Record<string, string> {
    const entries = Array.from(headers, ([name, value]) => {
      if (HARMLESS_HEADERS.test(name)) return [name, value];
      // Any other header is hidden, but only a likely secret is hunted elsewhere: a tenant's name may be in messages.
      if (isSecretName(name) || /key/.test(name) || maskTokens(value) !== value) this.learn(value.replace(/^\w+ /, ''));
      return [name, REDACTED];
    });
    return Object.fromEntries(entries);
  }

  url(url: string): string {
    const shown = redactUrl(url, maskTokens);
    for (const part of url.split(/[/?#&=:@]/)) if (!shown.includes(part)) this.learn(part);
    return shown;
  }

  /** Learns the values of the secret-looking keys in `forwardedProps` and the like. */
  scan(data: unknown, isSecret = false): void {
    if (typeof data === 'string' && isSecret) this.learn(data.replace(/^(Bearer|Basic) /, ''));
    if (!isObject(data)) return;
    for (const [key, value] of Object.entries(data)) this.scan(value, isSecret || isSecretName(key));
  }

  /** JSON without any credential seen so far. */
  json(value: unknown, indent?: number): string {
    return (
      JSON.stringify(value, (_key, each: unknown) => (typeof each === 'string' ? this.text(each) : each), indent) ?? ''
    );
  }

  text(text: string): string {
    let clean = text;
    for (const secret of this.known) clean = clean.replaceAll(secret, REDACTED);
    return clean;
  }

  private learn(secret: string): void {
    if (secret.length < SHORTEST) return;
    this.known.add(secret).add(new URLSearchParams(`=${secret}`).get('')!);
    if (this.known.size > REMEMBERED) this.known.delete(this.known.values().next().value!);
  }
}
