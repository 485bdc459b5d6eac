import { KitError, messageOf } from '../errors.js';
import { MAX_TRAJECTORY_EVENT_BYTES, MAX_TRAJECTORY_QUEUE } from '../limits.js';

/** An AG-UI `CUSTOM` event. */
export interface TrajectoryEvent {
  type: 'CUSTOM';
  name: string;
  timestamp: number;
  value: Record<string, unknown>;
}

export type TrajectorySink = (events: TrajectoryEvent[]) => unknown;

const BATCH_EVENTS = 50;
/** Browsers allow 64 KiB to requests that outlive the page. */
const BATCH_BYTES = 48_000;
const WAIT_MS = 2000;
const LONGEST_WAIT_MS = 60_000;

interface Queued {
  event: TrajectoryEvent;
  bytes: number;
  waits: boolean;
}

/** Hands events to a sink in order, in bounded batches. A batch that fails is tried again, ever more slowly. */
export class Delivery {
  /** Batches that the sink has not finished with. */
  inFlight = 0;
  private readonly queue: Queued[] = [];
  private timer?: ReturnType<typeof setTimeout>;
  private wait = WAIT_MS;
  private overflowing = false;
  private closed = false;

  constructor(
    private readonly sink: TrajectorySink,
    private readonly report: (error: KitError) => void,
  ) {}

  /** With `waits`, the event starts no delivery of its own and leaves with the next one. */
  add(event: TrajectoryEvent, waits = false): void {
    const bytes = new TextEncoder().encode(JSON.stringify(event)).length;
    if (bytes > MAX_TRAJECTORY_EVENT_BYTES) {
      const message = `A "${event.name}" event of ${bytes} bytes was dropped: the limit is ${MAX_TRAJECTORY_EVENT_BYTES}.`;
      return this.report(new KitError('EVENT_TOO_LARGE', message));
    }
    this.queue.push({ event, bytes, waits });
    this.bound();
    this.schedule();
  }

  /** Sends all that is waiting now, without waiting for earlier batches. */
  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const waiting = this.queue.splice(0);
    while (waiting.length) void this.send(takeBatch(waiting));
  }

  close(): void {
    this.closed = true;
    this.flush();
  }

  private bound(): void {
    const excess = this.queue.length - MAX_TRAJECTORY_QUEUE;
    if (excess <= 0) return;
    this.queue.splice(0, excess);
    if (this.overflowing) return;
    this.overflowing = true;
    const message = `More than ${MAX_TRAJECTORY_QUEUE} trajectory events are waiting, so the oldest are being dropped.`;
    this.report(new KitError('TRAJECTORY_QUEUE_FULL', message));
  }

  private schedule(): void {
    if (this.inFlight || this.closed || this.queue.every(({ waits }) => waits)) return;
    const sendNext = (): void => {
      clearTimeout(this.timer);
      this.timer = undefined;
      void this.send(takeBatch(this.queue));
    };
    if (this.queue.length >= BATCH_EVENTS && this.wait === WAIT_MS) sendNext();
    else this.timer ??= setTimeout(sendNext, this.wait);
  }

  private async send(batch: Queued[]): Promise<void> {
    this.inFlight++;
    try {
      await this.sink(batch.map(({ event }) => event));
      this.wait = WAIT_MS;
      this.overflowing = false;
    } catch (cause) {
      this.queue.unshift(...batch);
      this.bound();
      this.wait = Math.min(this.wait * 2, LONGEST_WAIT_MS);
      const message = `${batch.length} trajectory events were not delivered: ${messageOf(cause)}`;
      this.report(new KitError('TRAJECTORY_NOT_DELIVERED', message, { cause }));
    }
    this.inFlight--;
    this.schedule();
  }
}

function takeBatch(queue: Queued[]): Queued[] {
  let total = 0;
  const end = queue.findIndex(({ bytes }, index) => index === BATCH_EVENTS || (total += bytes + 1) > BATCH_BYTES);
  return queue.splice(0, end < 0 ? queue.length : end);
}
