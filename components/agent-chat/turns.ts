import type { Message } from '@ag-ui/core';

/** Groups the agent's rows into turns, since the buttons of a turn's last answer go under its last row. */
export class Turns {
  /** The ids of the rows in the agent's turn, if the thread ends in one. */
  latest: string[] = [];
  private readonly byRow = new Map<string, string[]>();

  /** The ids of all rows in the turn that this row belongs to. */
  of(rowId: string): readonly string[] {
    return this.byRow.get(rowId) ?? [];
  }

  add({ id, role }: Message): void {
    if (role === 'user') return void (this.latest = []);
    this.latest.push(id);
    this.byRow.set(id, this.latest);
  }

  reset(messages: readonly Message[]): void {
    this.latest = [];
    this.byRow.clear();
    for (const message of messages) this.add(message);
  }
}
