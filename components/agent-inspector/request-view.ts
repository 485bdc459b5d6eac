import { html } from 'lit';
import { repeat } from '../../src/browser/tidy-repeat.js';
import { isObject, parseOr } from '../../src/json/values.js';
import { withoutSecretKeys } from './credentials.js';
import { KEPT_BODIES, type Log, type Run } from './log.js';
import { counted, empty, onDemand, runHeading } from './parts.js';

/** An AI SDK route gets `forwardedProps` spread over its body. */
function bodyOf({ http, input }: Run): unknown {
  const body = typeof http?.body === 'string' ? parseOr(http.body, http.body) : input;
  if (!isObject(body)) return body;
  const spread = Object.entries(withoutSecretKeys(input.forwardedProps) as object).filter(([key]) => key in body);
  return { ...body, ...Object.fromEntries(spread) };
}

export function requestView({ requests, credentials }: Log): unknown {
  const runTemplate = (run: Run): unknown => {
    const { http, input } = run;
    const { tools, context, messages } = input;
    const part = (title: string, gist: string, read: () => unknown): unknown =>
      onDemand(
        credentials,
        html`<span class="type">${title}</span><span class="gist">${credentials.text(gist)}</span>`,
        read,
      );
    return html`
      ${runHeading(run)} ${http && part(http.method, http.url, () => http.headers)}
      ${part('Tools', tools.map(({ name }) => name).join(', ') || 'none', () => tools)}
      ${part('Context', context.map(({ description }) => description).join(', ') || 'none', () => context)}
      ${part('Body', counted(messages.length, 'message'), () => bodyOf(run))}
    `;
  };
  const shown = requests.slice(-KEPT_BODIES);
  return shown.length ? repeat(shown.toReversed(), (run) => run, runTemplate) : empty('No request yet.');
}
