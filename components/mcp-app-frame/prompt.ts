import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { fill } from '../../src/browser/labels.js';
import type { Prompt } from './consent.js';
import type { McpAppIdentity } from './events.js';
import type { OverlayLabels } from './overlay-labels.js';

/** A question to the user. The second click of a double click approves nothing: it may land on the next question. */
export function renderPrompt(
  prompt: Prompt,
  { labels, name, resourceUri }: McpAppIdentity & { labels: OverlayLabels },
  answer: (approved: boolean) => void,
): unknown {
  const { question, input } = prompt;
  // Blank lines could push the part that matters out of sight.
  const subject = prompt.subject?.replace(/\s+/g, (space) => (space.includes('\n') ? '\n' : ' '));
  const box = html`
    <div
      class="prompt"
      part="prompt"
      role="alertdialog"
      tabindex="-1"
      aria-labelledby="question"
      aria-describedby="subject input"
    >
      <div class="words">
        <p id="question" role="alert">${fill(labels[question], { name })}</p>
        <p id="subject" class="subject" dir="auto" tabindex="0" ?hidden=${!subject} .textContent=${subject ?? ''}></p>
        ${input ? html`<pre id="input" class="input" dir="ltr" tabindex="0" .textContent=${input}></pre>` : nothing}
        <p class="detail" ?hidden=${!resourceUri}><bdi>${resourceUri}</bdi></p>
      </div>
      <div class="actions">
        <button class="button" @click=${() => answer(false)}>${labels.appDeny}</button>
        <button class="button primary" @click=${({ detail: clicks }: MouseEvent) => clicks < 2 && answer(true)}>
          ${labels.appApprove}
        </button>
      </div>
    </div>
  `;
  return keyed(prompt, box);
}
