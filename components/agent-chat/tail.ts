import { html, nothing, render } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { AgentClient } from '../../src/agent/client.js';
import { textOf } from '../../src/agent/transcript.js';
import { element } from '../../src/browser/markdown/element.js';
import type { AgentChat } from './agent-chat.js';
import { iconButton } from './buttons.js';
import { interruptForm } from './interrupt-form.js';
import type { InterruptViewProps } from './types.js';
import { ViewSlot } from './view-slot.js';

/** What follows the last message: the steps of this turn, the sign of work, open questions and queued messages. */
export class Tail {
  readonly node = element('div', { class: 'tail' });
  steps: string[] = [];
  private readonly questions = new Map<string, { props: InterruptViewProps; slot: ViewSlot<InterruptViewProps> }>();

  constructor(private readonly chat: AgentChat) {}

  update(agent: AgentClient): void {
    const { words } = this.chat;
    const { fold, transcript, subagents } = agent.thread;
    const running = agent.status === 'running';
    const isWriting = [...(fold?.openMessages ?? [])]
      .map((id) => transcript.get(id))
      .some((message) => message?.role === 'assistant' && message.content);
    const doing =
      running && (fold?.steps.at(-1) ?? [...subagents.values()].findLast(({ status }) => status === 'running')?.name);
    const withdraw = (id: string): void => {
      agent.withdraw(id);
      this.chat.focus();
    };
    render(
      [
        this.steps.length > 1
          ? html`<details class="aside" part="steps">
              <summary>${words.steps}</summary>
              <ol>
                ${this.steps.map((step) => html`<li><bdi>${step}</bdi></li>`)}
              </ol>
            </details>`
          : nothing,
        running && !isWriting
          ? html`<div class="note working" part="working"><span class="dot"></span><bdi>${doing || nothing}</bdi></div>`
          : nothing,
        this.renderQuestions(agent),
        repeat(
          agent.queue,
          ({ id }) => id,
          ({ id, content }) =>
            html`<div class="message user queued" part="queued">
              <div class="bubble">${textOf(content) || words.attachment}</div>
              <div class="note">${words.queued}${iconButton('close', words.withdraw, () => withdraw(id))}</div>
            </div>`,
        ),
      ],
      this.node,
    );
  }

  release(): void {
    for (const { slot } of this.questions.values()) slot.clear();
    this.questions.clear();
  }

  private renderQuestions(agent: AgentClient): unknown {
    const { chat, questions } = this;
    // A question about a tool call is asked by that call's view.
    const open = agent.interrupts.filter(({ toolCallId }) => !agent.thread.transcript.call(toolCallId ?? ''));
    for (const [id, { props, slot }] of questions) {
      if (open.includes(props.interrupt)) continue;
      slot.clear();
      questions.delete(id);
    }
    const entries = open.map((interrupt) => {
      const { id } = interrupt;
      const props = {
        interrupt,
        respond: (payload: unknown) => void agent.resume(id, payload ?? null),
        cancel: () => void agent.resume(id),
      };
      if (!questions.has(id)) questions.set(id, { props, slot: new ViewSlot(chat) });
      return questions.get(id)!;
    });
    return repeat(
      entries,
      (entry) => entry,
      ({ props, slot }) => {
        if (chat.interruptView) return slot.show(chat.interruptView, props);
        slot.clear();
        return interruptForm(props, chat.words);
      },
    );
  }
}
