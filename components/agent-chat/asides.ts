import { html, type TemplateResult } from 'lit';
import type { Subagent } from '../../src/agent/types.js';
import { inSheets } from '../../src/browser/sheets.js';
import type { FirstLabels } from './english.js';

const SUBAGENT_LABELS = { running: 'toolRunning', done: 'toolDone', error: 'toolFailed' } as const;

export const renderReasoning = (
  content: unknown,
  onToggle: (open: boolean) => void,
  labels: FirstLabels,
): TemplateResult =>
  html`<details
    class="aside"
    part="reasoning"
    @toggle=${(event: Event) => onToggle((event.target as HTMLDetailsElement).open)}
  >
    <summary>${labels.reasoning}</summary>
    <div>${content}</div>
  </details>`;

export const renderSubagent = (
  { name, status, error }: Subagent,
  content: unknown,
  labels: FirstLabels,
): TemplateResult =>
  html`<details class="aside subagent" part="subagent" open>
    <summary>
      <bdi>${inSheets(name ?? labels.title)}</bdi
      ><span class="note">${inSheets(error ?? labels[SUBAGENT_LABELS[status]])}</span>
    </summary>
    <div>${content}</div>
  </details>`;

export const renderSteps = (steps: readonly string[], labels: FirstLabels): TemplateResult =>
  html`<details class="aside" part="steps">
    <summary>${labels.steps}</summary>
    <ol>
      ${steps.map((step) => html`<li><bdi>${inSheets(step)}</bdi></li>`)}
    </ol>
  </details>`;
