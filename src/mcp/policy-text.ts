import type { McpAppCsp } from './types.js';

/** The Content Security Policy for sources that `buildPolicy` has passed. */
export function policyText(csp: McpAppCsp, strict?: boolean): string {
  const { connectDomains = [], resourceDomains = [], frameDomains = [], baseUriDomains = [] } = csp;
  // These name no destination on the network. `'self'` would: it reaches the page's own server.
  const local = strict ? [] : ['blob:', 'data:'];
  const media = [...(strict ? ['data:'] : local), ...resourceDomains];
  return Object.entries({
    'default-src': [],
    'script-src': ["'unsafe-inline'", ...(strict ? [] : ["'unsafe-eval'"]), ...local, ...resourceDomains],
    'style-src': ["'unsafe-inline'", ...local, ...resourceDomains],
    'img-src': media,
    'media-src': media,
    'font-src': [...local, ...resourceDomains],
    'worker-src': local,
    'connect-src': [...local, ...connectDomains],
    'frame-src': frameDomains,
    'base-uri': baseUriDomains,
    'object-src': [],
    'form-action': [],
  })
    .map(([directive, sources]) => `${directive} ${sources.join(' ') || "'none'"}`)
    .join('; ');
}
