import type { Interrupt } from '@ag-ui/core';
import { nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { answerFromView } from '../../src/agent/tool-props.js';
import type { AgentChat } from './agent-chat.js';
import { allWords } from './further-labels.js';
import { interruptForm } from './interrupt-form.js';
import type { InterruptViewProps } from './types.js';
import { ViewSlot } from './view-slot.js';

/** The agent's open questions, each in the page's view or the default form. */
export class Questions {
  private readonly shown = new Map<Interrupt, { props: InterruptViewProps; slot: ViewSlot<InterruptViewProps> }>();

  constructor(private readonly chat: AgentChat) {}

  render(): unknown {
    const { client } = this.chat;
    // A question about a tool call is asked by that call's view.
    const open = client.interrupts.filter(({ toolCallId }) => !client.thread.transcript.call(toolCallId ?? ''));
    this.release(open);
    if (!open.length) return nothing;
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
    return interruptForm(props, allWords(chat));
  }
}
