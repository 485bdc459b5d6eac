import { asText, isObject } from '../json/values.js';
import { MAX_WIDGET_DOMAINS, MAX_WIDGET_DOMAIN_CHARACTERS } from '../limits.js';
import { policyText } from './policy-text.js';
import type { DomainList, DroppedDomain, McpAppCsp, McpAppPolicy } from './types.js';

export interface PolicyOptions {
  /** The host name of the embedding page. */
  pageHost: string;
  /** The `trusted-hosts` attribute, as written. */
  trustedHosts?: string;
  strict?: boolean;
  /** The page's veto, asked about each well-formed source. */
  allows?(list: DomainList, source: string): boolean;
}

const LISTS: readonly DomainList[] = ['connectDomains', 'resourceDomains', 'frameDomains', 'baseUriDomains'];

const SOURCE = /^(?:(https?|wss?):\/\/)?(\*\.)?([a-z\d.-]+)(?::([1-9]\d{0,4}))?(\/(?:[\w/.~@+-]|%[\da-f]{2})*)?$/i;
const LABEL = /^[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?$/;
const LOOPBACK = /^(?:(?:.+\.)?localhost|127(?:\.\d+){3})$/;
const ENDS_IN_NUMBER = /\.(?:\d+|0x[\da-f]*)$/;

type Verdict = { source: string } | { reason: string };

function judge(entry: unknown, list: DomainList, { pageHost, trustedHosts }: PolicyOptions): Verdict {
  const malformed = { reason: 'it is not a host name with an optional scheme, port and path' };
  if (typeof entry !== 'string') return malformed;
  if (entry.length > MAX_WIDGET_DOMAIN_CHARACTERS) {
    return { reason: `it is past the limit of ${MAX_WIDGET_DOMAIN_CHARACTERS} characters` };
  }
  const match = SOURCE.exec(entry);
  if (!match) return malformed;
  const [, writtenScheme = 'https', wildcard = '', writtenHost = '', port, path = ''] = match;
  const scheme = writtenScheme.toLowerCase();
  const host = writtenHost.toLowerCase();
  const labels = host.split('.');
  const isLoopback = LOOPBACK.test(host);
  if (host.length > 253 || Number(port) > 65_535 || !labels.every((label) => LABEL.test(label))) return malformed;
  if (labels.length < 2 && !isLoopback) return malformed;

  if (scheme.startsWith('ws') && list !== 'connectDomains') return { reason: 'only connections can use WebSocket' };
  if (!isLoopback && (scheme === 'http' || scheme === 'ws')) return { reason: 'it is not encrypted' };

  const authority = port ? `${host}:${port}` : host;
  const page = pageHost.replace(/\.$/, '');
  const isPage = wildcard ? page.endsWith(`.${host}`) : page === host;
  if (isLoopback || isPage || ENDS_IN_NUMBER.test(host)) {
    const trusted = trustedHosts?.toLowerCase().split(/[\s,]+/) ?? [];
    if (!trusted.includes(wildcard + host) && !trusted.includes(wildcard + authority)) {
      return { reason: `it is ${isPage ? "the page's own host" : 'a local or numeric host'} and not in trusted-hosts` };
    }
  }
  return { source: `${scheme}://${wildcard}${authority}${path}` };
}

/** Builds a widget's policy from the lists that it declared. A doubtful entry is dropped, never repaired. */
export function buildPolicy(declared: unknown, options: PolicyOptions): McpAppPolicy {
  const csp: McpAppCsp = {};
  const dropped: DroppedDomain[] = [];
  for (const list of LISTS) {
    const entries = (isObject(declared) ? declared[list] : undefined) ?? [];
    const drop = (entry: unknown, reason: string): void =>
      void dropped.push({ list, domain: asText(entry).slice(0, MAX_WIDGET_DOMAIN_CHARACTERS), reason });
    if (!Array.isArray(entries)) {
      drop(entries, 'it is not in a list');
      continue;
    }
    const sources = new Set<string>();
    for (const entry of entries.slice(0, MAX_WIDGET_DOMAINS)) {
      const verdict = judge(entry, list, options);
      if ('reason' in verdict) drop(entry, verdict.reason);
      else if (options.allows?.(list, verdict.source) === false) drop(entry, 'the page refused it');
      else sources.add(verdict.source);
    }
    if (entries.length > MAX_WIDGET_DOMAINS) {
      drop(entries[MAX_WIDGET_DOMAINS], `it and all after it are past the limit of ${MAX_WIDGET_DOMAINS}`);
    }
    if (sources.size) csp[list] = [...sources];
  }
  return { text: policyText(csp, options.strict), csp, dropped };
}
