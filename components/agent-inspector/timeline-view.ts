import { html, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { asText } from '../../src/json/values.js';
import type { Credentials } from './credentials.js';
import type { Log, Run } from './log.js';
import { empty, ms, runHeading } from './parts.js';

const SHOWN_RUNS = 20;
const SHOWN_SPANS = 100;
const OUTPUT = /^(TEXT|REASONING|THINKING).*_(CONTENT|CHUNK)$|^TOOL_CALL_/;

interface Span {
  label: string;
  from: number;
  to?: number;
}

function spansOf({ rows, at: start }: Run): Span[] {
  const first = rows.find(({ type }) => OUTPUT.test(type));
  const spans = new Map<string, Span>(first && [['first', { label: 'First token', from: start, to: first.at }]]);
  for (const {
    type,
    at,
    events: [event],
  } of rows) {
    const key = `${type.split('_')[0]} ${asText(event?.stepName ?? event?.toolCallId ?? event?.subagentRunId)}`;
    const name = asText(event?.stepName ?? event?.toolCallName ?? event?.name);
    const kind = {
      STEP_STARTED: 'Step',
      TOOL_CALL_START: 'Tool',
      TOOL_CALL_CHUNK: 'Tool',
      SUBAGENT_STARTED: 'Subagent',
    }[type];
    if (kind && name)
      spans.set(key, { label: `${kind} ${name}`, from: (kind === 'Tool' && spans.get(key)?.from) || at });
    else if (/_(FINISHED|END|RESULT|ERROR)$/.test(type) && spans.has(key)) spans.get(key)!.to = at;
  }
  return [...spans.values()].slice(0, SHOWN_SPANS);
}

function runTemplate(run: Run, credentials: Credentials): TemplateResult {
  const end = run.end?.at ?? (run.input.messages ? performance.now() : (run.rows.at(-1)?.at ?? run.at));
  const share = (time: number): string => `${(100 * time) / (end - run.at || 1)}%`;
  const usage = [run.end?.usage ?? []].flat();
  const total = (field: 'inputTokens' | 'outputTokens'): number =>
    usage.reduce((sum, each) => sum + (Number(each?.[field]) || 0), 0);
  const spanTemplate = ({ label, from, to = end }: Span): TemplateResult => {
    const place = (bar?: Element): unknown =>
      bar &&
      Object.assign((bar as HTMLElement).style, { marginInlineStart: share(from - run.at), width: share(to - from) });
    return html`<span class="gist">${credentials.text(label)}</span
      ><span class="track"><span class="bar ${label.split(' ')[0]}" ${ref(place)}></span></span
      ><span class="time">${ms(to - from)}</span>`;
  };
  return html`
    ${runHeading(run, ms(end - run.at), ...(usage.length ? [`${total('inputTokens')} tokens in, ${total('outputTokens')} out`] : []))}
    <div class="spans">${spansOf(run).map(spanTemplate)}</div>
  `;
}

export function timelineView({ runs, credentials }: Log): unknown {
  const shown = runs.filter(({ side }) => !side).slice(-SHOWN_RUNS);
  return shown.length ? shown.toReversed().map((run) => runTemplate(run, credentials)) : empty('No run yet.');
}
