import { css, html, render } from 'lit';
import { adopt } from '../../src/browser/adopt.js';
import type { Prompt } from './consent.js';
import type { OverlayLabels } from './overlay-labels.js';
import { overlayStyles } from './overlay-styles.js';
import { renderPrompt } from './prompt.js';
import { styles } from './styles.js';

const dialogStyles = css`
  dialog {
    width: 32em;
    padding: 0;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
    color: inherit;
    box-shadow: var(--_shadow);
  }

  ::backdrop {
    background: #0006;
  }

  .prompt {
    position: static;
    padding: 1em;
    border: 0;
    outline: 0;
    background: none;
  }

  .words {
    flex-basis: 100%;
  }

  .input {
    max-height: 45dvh;
    margin: 0.25em 0 0;
    padding: 0.6em 0.8em;
    overflow: auto;
    border-radius: var(--_radius-small);
    background: var(--_surface);
    font: 0.88em/1.5 var(--_mono);
    white-space: break-spaces;
    overflow-wrap: anywhere;
  }
`;

/** Asks in a modal dialog, which nothing that the surface draws can cover. */
export function askInDialog(surface: HTMLElement, prompt: Prompt, name: string, labels: OverlayLabels): void {
  const holder = surface.shadowRoot!.appendChild(document.createElement('div'));
  const root = holder.attachShadow({ mode: 'open' });
  adopt(root, [...styles, overlayStyles, dialogStyles]);
  // A chat in a popup would close on Escape too.
  const keepEscape = (event: KeyboardEvent): unknown => event.key === 'Escape' && event.stopPropagation();
  const refuse = (): void => answer(false);
  render(
    html`<dialog aria-labelledby="question" @close=${refuse} @keydown=${keepEscape}>
      ${renderPrompt(prompt, { name, labels }, answer)}
    </dialog>`,
    root,
  );
  const dialog = root.querySelector('dialog')!;
  // A surface that is hidden, moved or removed takes the dialog with it, and no event tells.
  const observer = new ResizeObserver(() => (dialog.clientWidth && dialog.matches(':modal')) || refuse());

  function answer(approved: boolean): void {
    observer.disconnect();
    prompt.gone?.removeEventListener('abort', refuse);
    dialog.close();
    holder.remove();
    prompt.answer(approved);
  }

  if (!surface.isConnected || prompt.gone?.aborted) return refuse();
  dialog.showModal();
  if (!dialog.clientWidth) return refuse();
  // The box takes the focus rather than a button, so that the key that made the call answers nothing.
  root.querySelector<HTMLElement>('.prompt')!.focus();
  observer.observe(dialog);
  prompt.gone?.addEventListener('abort', refuse);
}
