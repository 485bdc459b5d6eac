type Step = () => void | Promise<unknown>;

/** Runs steps in order: at once, unless an earlier one is still waiting. */
export class Steps {
  busy = false;
  /** Settles once the steps added so far have run. */
  settled: Promise<void> = Promise.resolve();
  private queue: Step[] = [];

  constructor(
    private readonly onWait: (settled: Promise<void>) => void,
    private readonly onError: (error: unknown) => void,
  ) {}

  add(step: Step): void {
    this.queue.push(step);
    if (this.busy) return;
    this.settled = this.drain();
    if (this.busy) this.onWait(this.settled);
  }

  private async drain(): Promise<void> {
    this.busy = true;
    for (const step of this.queue) {
      try {
        const waiting = step();
        if (waiting) await waiting;
      } catch (error) {
        this.onError(error);
      }
    }
    this.queue = [];
    this.busy = false;
  }
}
