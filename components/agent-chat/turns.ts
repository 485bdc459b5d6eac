import type { Message } from '@ag-ui/core';

/** Knows where each of the agent's turns ends, since a turn of several rows has one set of buttons, under the last. */
export class Turns {
  /** The row that ends the agent's turn, if the thread ends in one. */
  last?: string;
  private readonly answers = new Map<string, string[]>();

  /** The ids of the assistant messages in the turn that this row ends. */
  endingAt(rowId: string): readonly string[] {
    return this.answers.get(rowId) ?? [];
  }

  add({ id, role }: Message): void {
    const previous = this.last;
    this.last = role === 'user' ? undefined : id;
    if (role === 'user') return;
    const answers = this.answers.get(previous!) ?? [];
    this.answers.delete(previous!);
    this.answers.set(id, answers);
    if (role === 'assistant') answers.push(id);
  }

  reset(messages: readonly Message[]): void {
    this.last = undefined;
    this.answers.clear();
    for (const message of messages) this.add(message);
  }
}
