import { html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { equal, type JsonObject } from '../../src/json/values.js';
import type { Log, Row } from './log.js';
import { empty, heading, payload, problem } from './parts.js';

const SHOWN_CHANGES = 30;
const SHOWN_PATHS = 20;

type Difference = [path: string, before: unknown, after: unknown];

function* differences(before: unknown, after: unknown, path = ''): Generator<Difference> {
  if (equal(before, after)) return;
  if (!before || !after || typeof before !== 'object' || typeof after !== 'object')
    return yield [path || '/', before, after];
  for (const key of Object.keys({ ...before, ...after }))
    yield* differences((before as JsonObject)[key], (after as JsonObject)[key], `${path}/${key}`);
}

const stateRows = ({ runs }: Log): Row[] =>
  runs.flatMap(({ rows }) => rows.filter(({ state, error }) => state ?? error?.code === 'PATCH_FAILED'));

export function stateView(log: Log, state: unknown): unknown {
  const { credentials } = log;
  const brief = (value: unknown): string => credentials.json(value).slice(0, 120);
  const changeOf = (before: unknown, after: unknown): unknown => {
    if (before === undefined) return html`added <ins>${brief(after)}</ins>`;
    if (after === undefined) return html`removed <del>${brief(before)}</del>`;
    return html`<del>${brief(before)}</del> → <ins>${brief(after)}</ins>`;
  };
  const changeTemplate = ({ run, type, state: change, error, events }: Row): unknown => {
    const found: Difference[] = [];
    for (const each of change && 'after' in change ? differences(change.before, change.after) : [])
      if (found.push(each) === SHOWN_PATHS) break;
    return html`
      ${heading(type, `Run ${run.number}`)} ${problem(error && credentials.text(error.message))}
      ${error && events[0] && payload(credentials, events[0].delta ?? events[0].patch)}
      ${found.map(([path, before, after]) => html`<p class="change"><b>${credentials.text(path)}</b> ${changeOf(before, after)}</p>`)}
      ${found.length || error ? '' : empty('It changed nothing, or was applied together with the next patch.')}
    `;
  };
  return html`
    ${stateRows(log)
      .slice(-SHOWN_CHANGES)
      .toReversed()
      .map((row) => guard([row, row.error, row.state?.after], () => changeTemplate(row)))}
    <p class="heading">State now</p>
    ${guard([state], () => payload(credentials, state))}
  `;
}
