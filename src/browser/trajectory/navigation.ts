import type { Timeline } from './timeline.js';
import { wrap } from './wrap.js';

/** Records the page, then each change of its address, until `signal` aborts. */
export function watchNavigation(timeline: Timeline, signal: AbortSignal): void {
  let from = location.href;
  timeline.record('page', {
    url: timeline.mask.url(from),
    title: timeline.mask.text(document.title),
    referrer: timeline.mask.url(document.referrer),
    viewport: { width: innerWidth, height: innerHeight },
  });

  const moved = (kind: string): void => {
    const to = location.href;
    if (to !== from) timeline.record('navigation', { kind, from: timeline.mask.url(from), to: timeline.mask.url(to) });
    from = to;
  };
  for (const [method, kind] of [
    ['pushState', 'push'],
    ['replaceState', 'replace'],
  ] as const) {
    wrap(history, method, signal, (proceed) => {
      proceed();
      moved(kind);
    });
  }
  addEventListener('popstate', () => moved('pop'), { signal });
}
