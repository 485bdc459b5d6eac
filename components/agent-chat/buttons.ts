import { html, nothing, type TemplateResult } from 'lit';

const PATHS = {
  send: 'M12 19V5M6 11l6-6 6 6',
  down: 'M12 5v14M6 13l6 6 6-6',
  menu: 'M4 8h16M4 16h10',
  close: 'M6 6l12 12M18 6L6 18',
  chat: 'M7 4h10a4 4 0 014 4v5a4 4 0 01-4 4h-5l-5 4v-4a4 4 0 01-4-4V8a4 4 0 014-4z',
  copy: 'M11 9h7a2 2 0 012 2v7a2 2 0 01-2 2h-7a2 2 0 01-2-2v-7a2 2 0 012-2zM5 15a2 2 0 01-1-2V6a2 2 0 012-2h7a2 2 0 012 1',
  check: 'M5 13l4 4L19 7',
  again: 'M19.5 14a8 8 0 11-1.5-7l2 2M20 4v5h-5',
  edit: 'M4 20l1-5L16 4l4 4L9 19zM13 7l4 4',
  good: 'M8 11l3-7c3 0 3 3 2 6h5a2 2 0 012 2l-1 6a2 2 0 01-2 2H4v-9h4v9',
  bad: 'M16 13l-3 7c-3 0-3-3-2-6H6a2 2 0 01-2-2l1-6a2 2 0 012-2h13v9h-4V4',
};

export const icon = (name: keyof typeof PATHS): TemplateResult =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]}></path></svg>`;

export const iconButton = (
  name: keyof typeof PATHS,
  label: string,
  onClick: () => unknown,
  pressed?: boolean,
): TemplateResult =>
  html`<button
    type="button"
    class="icon-button"
    part="icon-button"
    aria-label=${label}
    title=${label}
    aria-pressed=${pressed ?? nothing}
    @click=${onClick}
  >
    ${icon(name)}
  </button>`;

export const textButton = (label: string, onClick: () => unknown, kind = ''): TemplateResult =>
  html`<button type="button" class="button ${kind}" part="button" @click=${onClick}>${label}</button>`;
