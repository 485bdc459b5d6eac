import type { Interrupt } from '@ag-ui/core';
import { html } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { answerFromView } from '../../src/agent/tool-props.js';
import { textOf } from '../../src/agent/transcript.js';
import type { AgentChat } from './agent-chat.js';
import { iconButton } from './buttons.js';
import { interruptForm } from './interrupt-form.js';
import type { InterruptViewProps } from './types.js';
import { ViewSlot } from './view-slot.js';

/** The messages that wait for the run to end. */
export function renderQueue(chat: AgentChat): unknown {
  const { client, words } = chat;
  const withdraw = (id: string): void => {
    client.withdraw(id);
    chat.focus();
  };
  return repeat(
    client.queue,
    ({ id }) => id,
    ({ id, content }) =>
      html`<div class="message user queued" part="queued">
        <div class="bubble">${textOf(content) || words.attachment}</div>
        <div class="note">${words.queued}${iconButton('close', words.withdraw, () => withdraw(id))}</div>
      </div>`,
  );
}

/** The agent's open questions, each in the page's view or the default form. */
export class Questions {
  private readonly shown = new Map<Interrupt, { props: InterruptViewProps; slot: ViewSlot<InterruptViewProps> }>();

  constructor(private readonly chat: AgentChat) {}

  render(): unknown {
    const { client } = this.chat;
    // A question about a tool call is asked by that call's view.
    const open = client.interrupts.filter(({ toolCallId }) => !client.thread.transcript.call(toolCallId ?? ''));
    this.release(open);
    return repeat(
      open,
      ({ id }) => id,
      (interrupt) => this.renderOne(interrupt),
    );
  }

  release(kept: Interrupt[] = []): void {
    for (const [interrupt, { slot }] of this.shown) {
      if (kept.includes(interrupt)) continue;
      slot.clear();
      this.shown.delete(interrupt);
    }
  }

  private renderOne(interrupt: Interrupt): unknown {
    const { chat, shown } = this;
    const { client, interruptView } = chat;
    if (!shown.has(interrupt)) {
      const respond = (payload: unknown): void => answerFromView(client, interrupt.id, payload);
      shown.set(interrupt, {
        props: { interrupt, respond, cancel: () => void client.resume(interrupt.id) },
        slot: new ViewSlot(chat),
      });
    }
    const { props, slot } = shown.get(interrupt)!;
    if (interruptView) return slot.show(interruptView, props);
    slot.clear();
    return interruptForm(props, chat.words);
  }
}
