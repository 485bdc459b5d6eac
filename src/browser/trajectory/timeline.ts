import { KitError, messageOf } from '../../errors.js';
import { Delivery, type TrajectoryEvent, type TrajectorySink } from '../../trajectory/delivery.js';
import { Masker } from './masker.js';

export type BeforeSend = (event: TrajectoryEvent) => TrajectoryEvent | null | false | undefined | void;
type Value = TrajectoryEvent['value'];

/** Puts masked events in order and hands them on. */
export class Timeline {
  readonly mask = new Masker();
  private readonly delivery: Delivery;
  private latest?: { source: object; timer: ReturnType<typeof setTimeout>; emit(): void };
  private inSink = false;
  private closed = false;

  constructor(
    sink: TrajectorySink,
    private readonly beforeSend: BeforeSend | undefined,
    private readonly report: (error: KitError) => void,
  ) {
    this.delivery = new Delivery((events) => {
      this.inSink = true;
      try {
        return sink(events);
      } finally {
        this.inSink = false;
      }
    }, report);
  }

  /** Whose request is starting. One that may be the sink's must not cause another delivery, or they would never end. */
  requestCause(): 'sink' | 'unsure' | 'page' {
    return this.inSink ? 'sink' : this.delivery.inFlight ? 'unsure' : 'page';
  }

  record(name: string, value: Value, waits = false): void {
    this.emitLatest();
    this.emit(name, value, Date.now(), waits);
  }

  /** Of a burst from one source, records only the last, once there is a pause or another event. */
  recordLatest(source: object, pauseMs: number, name: string, read: () => Value): void {
    if (this.latest?.source === source) clearTimeout(this.latest.timer);
    else this.emitLatest();
    const timestamp = Date.now();
    const timer = setTimeout(() => this.emitLatest(), pauseMs);
    this.latest = { source, timer, emit: () => this.emit(name, read(), timestamp, false) };
  }

  flush(): void {
    this.emitLatest();
    this.delivery.flush();
  }

  close(): void {
    this.emitLatest();
    this.closed = true;
    this.mask.forget();
    this.delivery.close();
  }

  private emitLatest(): void {
    const { latest } = this;
    this.latest = undefined;
    clearTimeout(latest?.timer);
    latest?.emit();
  }

  private emit(name: string, value: Value, timestamp: number, waits: boolean): void {
    if (this.closed) return;
    try {
      // The round trip drops the fields that are unset.
      const event = JSON.parse(JSON.stringify({ type: 'CUSTOM', name, timestamp, value })) as TrajectoryEvent;
      const edited = this.beforeSend?.(event);
      if (edited !== null && edited !== false) this.delivery.add(edited ?? event, waits);
    } catch (cause) {
      this.report(new KitError('EVENT_DROPPED', `A "${name}" event was dropped: ${messageOf(cause)}`, { cause }));
    }
  }
}
