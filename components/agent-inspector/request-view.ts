import { html } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { parseOr } from '../../src/json/values.js';
import type { Log, Run } from './log.js';
import { empty, onDemand, runTitle } from './parts.js';

const SHOWN_RUNS = 9;

export function requestView({ runs, credentials }: Log): unknown {
  const runTemplate = (run: Run): unknown => {
    const { http, input } = run;
    const { tools = [], context = [], messages = [] } = input;
    const part = (title: string, gist: string, read: () => unknown): unknown =>
      onDemand(
        credentials,
        html`<span class="type">${title}</span><span class="gist">${credentials.text(gist)}</span>`,
        read,
      );
    return html`
      <p class="heading">${runTitle(run)}</p>
      ${http && part(http.method, http.url, () => http.headers)}
      ${part('Tools', tools.map(({ name }) => name).join(', ') || 'none', () => tools)}
      ${part('Context', context.map(({ description }) => description).join(', ') || 'none', () => context)}
      ${part('Body', `${messages.length} messages`, () => (typeof http?.body === 'string' ? parseOr(http.body, http.body) : input))}
    `;
  };
  const shown = runs.filter(({ side }) => !side).slice(-SHOWN_RUNS);
  return shown.length ? repeat(shown.toReversed(), (run) => run, runTemplate) : empty('No request yet.');
}
