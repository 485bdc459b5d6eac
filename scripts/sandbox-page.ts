import type { Plugin } from 'vite';
import { PROXY_PAGE } from '../src/mcp/proxy-page.js';

/** Writes `sandbox.html` beside the CDN files. */
export function sandboxPage(): Plugin {
  return {
    name: 'sandbox-page',
    generateBundle() {
      this.emitFile({ type: 'asset', fileName: 'sandbox.html', source: PROXY_PAGE });
    },
  };
}
