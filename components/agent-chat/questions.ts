import type { Interrupt } from '@ag-ui/core';
import { answerFromView } from '../../src/agent/tool-props.js';
import { repeat } from '../../src/browser/tidy-repeat.js';
import { MAX_QUESTION_PIECES } from '../../src/limits.js';
import type { AgentChat } from './agent-chat.js';
import { allWords } from './further-labels.js';
import { interruptForm, refusedForm } from './interrupt-form.js';
import { piecesOf } from './question-size.js';
import type { InterruptViewProps } from './types.js';
import { ViewSlot } from './view-slot.js';

/** The agent's open questions, each in the page's view or the default form. */
export class Questions {
  private readonly shown = new Map<Interrupt, { props: InterruptViewProps; slot: ViewSlot<InterruptViewProps> }>();

  constructor(private readonly chat: AgentChat) {}

  render(): unknown {
    const { client } = this.chat;
    // A question about a tool call is asked by that call's view.
    const all = client.interrupts.filter(({ toolCallId }) => !client.thread.transcript.call(toolCallId ?? ''));
    let room = MAX_QUESTION_PIECES;
    // The others appear as these are answered.
    const open = all.filter((interrupt, index) => room >= 0 && ((room -= piecesOf(interrupt)) >= 0 || !index));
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
    const form = piecesOf(interrupt) > MAX_QUESTION_PIECES ? refusedForm : interruptForm;
    return form(props, allWords(chat));
  }
}
