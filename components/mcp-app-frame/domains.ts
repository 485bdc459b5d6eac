import { css, html, nothing } from 'lit';
import { adopt } from '../../src/browser/adopt.js';
import { fill } from '../../src/browser/labels.js';
import { plain } from '../../src/json/values.js';
import { buildPolicy } from '../../src/mcp/policy.js';
import type { DomainList, DroppedDomain, McpAppCsp, McpAppPolicy } from '../../src/mcp/types.js';
import type { Embedder } from './embedder.js';
import type { AppLabels } from './labels.js';

export { VIOLATION_LOGGER } from '../../src/mcp/violation-logger.js';

const styles = css`
  .domains {
    max-height: 6em;
    padding: 0.35em 1.15em;
    overflow: auto;
    border-top: 1px solid var(--_border);
  }
`;

/** The page sees the well-formed domains. It can take some away, and it cannot add any. */
export function agreePolicy(embedder: Embedder, declared: unknown): McpAppPolicy {
  const { frame } = embedder;
  const build = (allows?: (list: DomainList, source: string) => boolean): McpAppPolicy =>
    buildPolicy(declared, {
      pageHost: location.hostname,
      trustedHosts: frame.trustedHosts,
      strict: frame.strict,
      allows,
    });
  const offered = build();
  const detail = { csp: plain(offered.csp), dropped: offered.dropped };
  const isVetoed = !embedder.emit('mcp-app-policy', detail, true);
  // A source that was not offered can pass only if a listener has just put it in `trustedHosts`.
  return build(
    (list, source) => !isVetoed && (!offered.csp[list]?.includes(source) || !!detail.csp?.[list]?.includes(source)),
  );
}

export function renderDomains({ frame }: Embedder, labels: AppLabels, csp: McpAppCsp = {}): unknown {
  const hosts = new Set(Object.values(csp).flatMap((sources) => sources.map((source) => source.split('/')[2])));
  if (!hosts.size) return nothing;
  adopt(frame.shadowRoot!, [styles]);
  return html`<p class="domains detail" part="domains">
    ${fill(labels.appDomains, { domains: [...hosts].join(', ') })}
  </p>`;
}

export function reportDropped(embedder: Embedder, dropped: DroppedDomain[]): void {
  const lines = dropped.map(({ list, domain, reason }) => `${JSON.stringify(domain)} in ${list}: ${reason}`);
  embedder.warn('DOMAIN_DROPPED', `The app's policy leaves out ${lines.join('; ')}.`);
}
