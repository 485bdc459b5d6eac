import { css, html, nothing } from 'lit';
import { cached, usableLocale } from '../basic/functions/values.js';
import { attribute, templated } from '../dom.js';

const styles = css`
  [data-tone] {
    --_tone: var(--_muted);
  }
  [data-tone='info'] {
    --_tone: var(--_accent-text);
  }
  [data-tone='success'] {
    --_tone: var(--_success);
  }
  [data-tone='warning'] {
    --_tone: var(--_warning);
  }
  [data-tone='danger'] {
    --_tone: var(--_danger);
  }
  .aside {
    color: var(--_muted);
    font-size: 0.87em;
  }
  .stat-value {
    font-size: 1.75em;
    font-weight: 600;
    font-variant-numeric: tabular-nums;
    letter-spacing: -0.02em;
    line-height: 1.25;
  }
  .stat .aside[data-tone] {
    color: var(--_tone);
    font-weight: 500;
  }
  .facts dl {
    display: grid;
    grid-template-columns: fit-content(45%) 1fr;
    gap: 0.45em 1.5em;
    margin: 0;
    overflow-wrap: anywhere;
  }
  .facts dt {
    color: var(--_muted);
  }
  .facts dd {
    margin: 0;
  }
  .timeline ol {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .timeline li {
    position: relative;
    padding-block-end: 1em;
    padding-inline-start: 1.5em;
  }
  .timeline li:last-child {
    padding-block-end: 0;
  }
  .timeline li::before {
    position: absolute;
    top: 0.45em;
    inset-inline-start: 0;
    width: 10px;
    height: 10px;
    border-radius: 50%;
    background: var(--_tone);
    content: '';
  }
  .timeline li:not(:last-child)::after {
    position: absolute;
    inset-block: 1.4em -0.15em;
    inset-inline-start: 4px;
    border-inline-start: 2px solid var(--_border);
    content: '';
  }
  .timeline b,
  .alert b {
    display: block;
    font-weight: 600;
  }
  .badge > span,
  .alert > div {
    background: color-mix(in oklab, var(--_tone) 9%, var(--_background));
  }
  .badge > span {
    display: inline-block;
    padding: 0.1em 0.7em;
    border-radius: 1em;
    color: var(--_tone);
    font-size: 0.83em;
    font-weight: 600;
  }
  .alert > div {
    padding: 0.7em 1em;
    border: 1px solid color-mix(in oklab, var(--_tone) 30%, var(--_background));
    border-radius: var(--_radius-small);
  }
  .alert b {
    color: var(--_tone);
  }
  .progress {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    align-items: baseline;
  }
  .progress progress {
    width: 100%;
    height: 1.1em;
    accent-color: var(--_accent);
  }
`;

type Toned<P> = Partial<P> & { tone?: string };
const toneOf = ({ tone }: { tone?: string }): string => tone ?? 'neutral';
const percent = cached((locale: string) => new Intl.NumberFormat(usableLocale(locale), { style: 'percent' }));

export const stat = templated<Toned<{ label: string; value: string; change: string }>>(
  'stat',
  styles,
  (props) =>
    html` <div class="aside" part="stat-label">${props.label}</div>
      <div class="stat-value" part="stat-value">${props.value}</div>
      <div class="aside" part="stat-change" data-tone=${toneOf(props)}><bdi>${props.change}</bdi></div>`,
);

export const facts = templated<{ items?: { label?: string; value?: string }[] }>(
  'facts',
  styles,
  ({ items }) =>
    html` <dl>
      ${items?.filter(Boolean).map(
        ({ label, value }) =>
          html`<dt part="fact-label">${label}</dt>
            <dd part="fact-value">${value}</dd>`,
      )}
    </dl>`,
);

export const timeline = templated<{ items?: Toned<{ title: string; time: string; description: string }>[] }>(
  'timeline',
  styles,
  ({ items }) =>
    html` <ol>
      ${items?.filter(Boolean).map(
        (item) =>
          html` <li part="timeline-item" data-tone=${toneOf(item)}>
            <b>${item.title}</b>
            <div class="aside">${item.time}</div>
            ${item.description}
          </li>`,
      )}
    </ol>`,
);

export const badge = templated<Toned<{ text: string }>>(
  'badge',
  styles,
  (props) => html`<span part="badge-text" data-tone=${toneOf(props)}>${props.text}</span>`,
);

export const alert = templated<Toned<{ title: string; text: string }>>('alert', styles, (props, _context, element) => {
  attribute(element, 'role', props.tone === 'danger' ? 'alert' : 'status');
  return html`<div part="alert-box" data-tone=${toneOf(props)}><b>${props.title}</b>${props.text}</div>`;
});

export const progress = templated<{ label?: string; value?: number; max?: number }>(
  'progress',
  styles,
  ({ label, value, max = 100 }, { id, locale }) => {
    const share = value === undefined || max <= 0 ? undefined : Math.min(1, Math.max(0, value / max));
    return html` <label for=${id} part="label">${label}</label>
      <span class="aside" aria-hidden="true">${share === undefined ? nothing : percent(locale).format(share)}</span>
      <progress id=${id} part="progress-bar" value=${share ?? nothing}></progress>`;
  },
);
