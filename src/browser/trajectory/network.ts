import type { Timeline } from './timeline.js';
import { wrap } from './wrap.js';

/** Records the method, address, status and time of each request, never headers or bodies. Status 0 is a failure. */
export function watchNetwork(timeline: Timeline, signal: AbortSignal): void {
  function begin(method: string, address: string | URL): (status: number) => void {
    const start = performance.now();
    const cause = timeline.requestCause();
    const url = URL.parse(address, document.baseURI)?.href ?? String(address);
    return (status) => {
      if (cause === 'sink') return;
      const durationMs = Math.round(performance.now() - start);
      const value = { method: method.toUpperCase(), url: timeline.mask.url(url), status, durationMs };
      timeline.record('network', value, cause === 'unsure');
    };
  }

  wrap(window, 'fetch', signal, async (proceed, [input, init]) => {
    const request = input instanceof Request ? input : { method: 'GET', url: input };
    const end = begin(init?.method ?? request.method, request.url);
    let status = 0;
    try {
      const response = await proceed();
      status = response.status;
      return response;
    } finally {
      end(status);
    }
  });

  const opened = new WeakMap<XMLHttpRequest, [method: string, url: string | URL]>();
  wrap(XMLHttpRequest.prototype, 'open', signal, (proceed, [method, url], request) => {
    opened.set(request, [method, url]);
    proceed();
  });
  wrap(XMLHttpRequest.prototype, 'send', signal, (proceed, _args, request) => {
    const target = opened.get(request);
    const end = target && begin(...target);
    request.addEventListener('loadend', () => end?.(request.status), { once: true, signal });
    proceed();
  });
}
