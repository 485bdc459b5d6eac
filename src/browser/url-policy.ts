const parse = (address: string): URL | null => URL.parse(address, document.baseURI);

/** The absolute form of a link that is safe to follow: http, https, mailto or tel. */
export function safeLink(address: string): string | undefined {
  const url = parse(address);
  return url && /^(https?|mailto|tel):$/.test(url.protocol) ? url.href : undefined;
}

/** What to do with a media address: load it, ask the user first, or never load it. */
export type MediaVerdict = { action: 'load' | 'ask'; url: string; host: string } | { action: 'refuse' };

function matches(entry: string, url: URL): boolean {
  if (entry === '*') return true;
  if (/^'?self'?$/.test(entry)) return url.origin === location.origin;
  if (entry.includes('://')) return URL.parse(entry)?.origin === url.origin;
  const subdomains = entry.startsWith('*.');
  const host = URL.parse(`${url.protocol}//${subdomains ? entry.slice(2) : entry}`)?.host;
  return !!host && (subdomains ? url.host.endsWith(`.${host}`) : url.host === host);
}

/** Judges a media address against `media-hosts`, as written. Even the page's own origin must be listed. */
export function judgeMedia(address: string, mediaHosts = ''): MediaVerdict {
  const url = address.trim() ? parse(address) : null;
  if (!url || !/^(https?|data|blob):$/.test(url.protocol)) return { action: 'refuse' };
  const entries = mediaHosts.toLowerCase().match(/[^\s,]+/g) ?? [];
  const allowed = !url.protocol.startsWith('http') || entries.some((entry) => matches(entry, url));
  return { action: allowed ? 'load' : 'ask', url: url.href, host: url.host };
}
