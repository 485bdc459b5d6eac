import { html, nothing, render } from 'lit';
import { element } from '../../src/browser/element.js';
import type { AgentChat } from './agent-chat.js';
import type { ExtrasLoader } from './extras-loader.js';
import type { Questions } from './questions.js';

/** What follows the last message: the steps of this turn, the sign of work, open questions and queued messages. */
export class Tail {
  readonly node = element('div', { class: 'tail' });
  steps: string[] = [];
  questions?: Questions;

  constructor(
    private readonly chat: AgentChat,
    private readonly extras: ExtrasLoader,
  ) {}

  update(): void {
    const { chat, steps } = this;
    const hasSteps = steps.length > 1;
    const extras =
      hasSteps || chat.client.queue.length || chat.client.interrupts.length ? this.extras.need() : this.extras.value;
    if (extras) this.questions ??= new extras.Questions(chat);
    render(
      [
        hasSteps ? extras?.renderSteps(steps, chat.words) : nothing,
        this.renderWork(),
        this.questions?.render(),
        extras?.renderQueue(chat),
      ],
      this.node,
    );
  }

  /** Text that streams is its own sign of work, and so nothing animates beside it. */
  private renderWork(): unknown {
    const { status, fold, transcript, subagents } = this.chat.client.thread;
    const open = Array.from(fold?.openMessages ?? [], (id) => transcript.get(id));
    if (status !== 'running' || open.some((message) => message?.role === 'assistant' && message.content))
      return nothing;
    const doing = fold?.steps.at(-1) ?? [...subagents.values()].findLast((each) => each.status === 'running')?.name;
    return html`<div class="note working" part="working"><span class="dot"></span><bdi>${doing}</bdi></div>`;
  }
}
