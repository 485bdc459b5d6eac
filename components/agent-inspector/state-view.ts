import { html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { equal, type JsonObject } from '../../src/json/values.js';
import type { Log, Row } from './log.js';
import { empty, payload, problem, runTitle } from './parts.js';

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

export const stateRows = ({ runs }: Log): Row[] => runs.flatMap(({ rows }) => rows.filter(({ state }) => state));

export function stateView(log: Log, state: unknown): unknown {
  const { credentials } = log;
  const brief = (value: unknown): string => credentials.json(value).slice(0, 120) || 'nothing';
  const changeTemplate = ({ run, type, state: change, error, events }: Row): unknown => {
    const found: Difference[] = [];
    for (const each of 'after' in change! ? differences(change.before, change.after) : [])
      if (found.push(each) === SHOWN_PATHS) break;
    return html`
      <p class="heading">${type} · ${runTitle(run)}</p>
      ${problem(error?.message)} ${error && payload(credentials, events[0]?.delta)}
      ${found.map(([path, before, after]) => html`<p class="change"><b>${path}</b> <del>${brief(before)}</del> → <ins>${brief(after)}</ins></p>`)}
      ${found.length || error ? '' : empty('Nothing changed.')}
    `;
  };
  return html`
    ${stateRows(log)
      .slice(-SHOWN_CHANGES)
      .toReversed()
      .map((row) => guard([row, row.run.end], () => changeTemplate(row)))}
    <p class="heading">State now</p>
    ${guard([state], () => payload(credentials, state))}
  `;
}
