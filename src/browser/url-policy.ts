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
  if (/^'?self'?$/i.test(entry)) return url.origin === location.origin;
  const [, scheme = `${url.protocol}//`, subdomains, rest] = /^(\w+:\/\/)?(\*\.)?(.*)/.exec(entry)!;
  const listed = URL.parse(scheme + rest);
  return (
    listed?.protocol === url.protocol &&
    (subdomains ? url.host.endsWith(`.${listed.host}`) : url.host === listed.host) &&
    // On a host that many share, the path is all that tells the page's files from a stranger's.
    `${url.pathname}/`.startsWith(listed.pathname.replace(/\/?$/, '/')) &&
    // Some servers decode `..%2F`, which would lead out of it.
    !/(\.|%2e){2}[%;/]/i.test(url.pathname)
  );
}

/** Judges a media address against `media-hosts`, as written. Even the page's own origin must be listed. */
export function judgeMedia(address: string, mediaHosts = ''): MediaVerdict {
  const url = address.trim() ? parse(address) : null;
  if (!url || !/^(https?|data|blob):$/.test(url.protocol)) return { action: 'refuse' };
  const entries = mediaHosts.match(/[^\s,]+/g) ?? [];
  const allowed = !url.protocol.startsWith('http') || entries.some((entry) => matches(entry, url));
  return { action: allowed ? 'load' : 'ask', url: url.href, host: url.host };
}
