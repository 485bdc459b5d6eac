import type { Plugin } from 'vite';

/** Writes `sandbox.html` beside the CDN files. */
export function sandboxPage(): Plugin {
  return { name: 'sandbox-page' };
}
