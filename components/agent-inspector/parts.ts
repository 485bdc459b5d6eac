import { html, nothing, type TemplateResult } from 'lit';
import type { Credentials } from './credentials.js';
import type { Run } from './log.js';

const SHOWN_CHARACTERS = 100_000;

export const ms = (time: number): string => (time < 1000 ? `${Math.round(time)} ms` : `${(time / 1000).toFixed(2)} s`);

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const heading = (title: string, ...details: string[]): TemplateResult =>
  html`<p class="heading">${title} <span>${details.map((detail) => `· ${detail}`).join(' ')}</span></p>`;

export const runHeading = ({ number, side, end, input }: Run, ...details: string[]): TemplateResult =>
  heading(
    `Run ${number}`,
    side ? 'for a widget' : (end?.outcome ?? (input.messages ? 'live' : 'start not seen')),
    ...details,
  );

export const empty = (text: string): TemplateResult => html`<p class="empty">${text}</p>`;

export const problem = (text: string | undefined): unknown => (text ? html`<p class="problem">${text}</p>` : nothing);

function printed(credentials: Credentials, value: unknown): string {
  const text = credentials.json(value, 2);
  const more = text.length - SHOWN_CHARACTERS;
  return more > 0 ? `${text.slice(0, SHOWN_CHARACTERS)}\n… and ${more} more characters` : text;
}

export const payload = (credentials: Credentials, value: unknown): TemplateResult =>
  html`<pre>${printed(credentials, value)}</pre>`;

/** A disclosure whose content is made only when it is opened. */
export function onDemand(credentials: Credentials, summary: unknown, read: () => unknown): TemplateResult {
  const fill = ({ currentTarget }: Event): void => {
    const details = currentTarget as HTMLDetailsElement;
    details.lastElementChild!.textContent = details.open ? printed(credentials, read()) : '';
  };
  return html`<details @toggle=${fill}>
    <summary>${summary}</summary>
    <pre></pre>
  </details>`;
}
