import { KitError, messageOf } from '../../errors.js';
import { parseOr } from '../../json/values.js';
import { MAX_TRAJECTORY_TEXT } from '../../limits.js';
import { maskData, maskText, maskUrl } from '../../redact/personal.js';
import { REDACTED } from '../../redact/secrets.js';
import { Delivery, type TrajectoryEvent, type TrajectorySink } from '../../trajectory/delivery.js';

export type BeforeSend = (event: TrajectoryEvent) => TrajectoryEvent | null | false | undefined | void;
type Value = TrajectoryEvent['value'];

const REMEMBERED_VALUES = 100;
/** A shorter secret would match all over ordinary text. */
const SHORTEST_ECHO = 3;

/** Stands for a text that is too long to read, and is as long, so that its event is dropped and reported. */
const unread = (text: string): string | false => text.length > MAX_TRAJECTORY_TEXT && REDACTED.padEnd(text.length);

/** Puts masked events in order and hands them on. It knows what the user has typed, to keep it out of other events. */
export class Timeline {
  private readonly delivery: Delivery;
  private readonly typed: { field: WeakRef<Element>; value: string; secret: boolean }[] = [];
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

  rememberTyped(field: Element, value: string, secret: boolean): void {
    const last = this.typed.at(-1);
    if (this.typed.some((entry) => entry.value === value && entry.secret === secret)) return;
    // Typing on replaces the entry. A shortened or cleared value does not, since the longer one may have been sent.
    if (last?.field.deref() === field && last.value.startsWith(value)) {
      if (last.value.length - value.length > 1 || !value) return;
    } else if (last?.field.deref() === field && value.startsWith(last.value)) this.typed.pop();
    this.typed.push({ field: new WeakRef(field), value, secret });
    if (this.typed.length <= REMEMBERED_VALUES) return;
    const oldestPlain = this.typed.findIndex((entry) => !entry.secret);
    this.typed.splice(oldestPlain < REMEMBERED_VALUES ? Math.max(0, oldestPlain) : 0, 1);
  }

  readonly maskText = (text: string): string => unread(text) || maskText(this.withoutEchoes(text));

  /** A form sent by `GET` puts what was typed in the address. */
  maskUrl(url: string): string {
    const isPrivate = (part: string): boolean =>
      this.typed.some(({ value }) => value.length >= SHORTEST_ECHO && value.trim() === part.trim()) ||
      this.withoutEchoes(part) !== part;
    return (!url.startsWith('data:') && unread(url)) || maskUrl(url, isPrivate);
  }

  /** Gives data for JSON, and text for any other text. */
  maskJson(text: string): unknown {
    return unread(text) || maskData(parseOr(text, text), (each) => this.withoutEchoes(each));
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
    this.typed.length = 0;
    this.delivery.close();
  }

  private withoutEchoes(text: string): string {
    return this.typed
      .filter(({ secret, value }) => secret && value.length >= SHORTEST_ECHO)
      .sort((a, b) => b.value.length - a.value.length)
      .reduce((rest, { value }) => rest.replaceAll(value, REDACTED), text);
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
