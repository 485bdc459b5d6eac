import { throttle } from '../throttle.js';

/** The page is laid out for a widget at most this often. */
const RESIZE_MS = 30;
/** A report that comes this soon after a resize may have been caused by it. */
const ECHO_MS = 400;
/** Steps of one size in a row that make a widget suspect. */
const SUSPECT_STEPS = 6;

/**
 * Follows the heights that a widget reports.
 *
 * A widget with `min-height: 100vh` and padding is always a little taller than its frame, so each resize causes the
 * next. Others shrink like that, or flip between two heights. A list that grows steadily looks the same, so a suspect
 * step is held back for a moment. A list goes on growing or has ended; an echo is silent, and resumes when the step is
 * let through. It is then put back to where it began, or to the taller of its two heights, and the step that would
 * start it again is ignored from then on.
 */
export class HeightFollower {
  private height = 0;
  private step = 0;
  private steps = 0;
  /** The height before these steps. */
  private origin = 0;
  private resizedAt = 0;
  private wasHeld = false;
  private echo?: number;
  private hold?: ReturnType<typeof setTimeout>;
  private readonly resize = throttle(() => this.apply(this.height), RESIZE_MS);

  constructor(private readonly apply: (height: number) => void) {}

  report(reported: number): void {
    const height = Math.ceil(reported);
    const step = height - this.height;
    clearTimeout(this.hold);
    if (!step || step === this.echo) return;
    const flips = step === -this.step;
    const continues = (flips || step === this.step) && Date.now() - this.resizedAt < ECHO_MS;
    if (!continues) this.origin = this.height;
    this.steps = continues ? this.steps + 1 : 1;
    this.step = step;
    if (continues && this.wasHeld) {
      this.echo = flips ? -Math.abs(step) : step;
      this.set(flips ? Math.max(height, this.height) : this.origin);
    } else if (this.steps > SUSPECT_STEPS) {
      this.hold = setTimeout(() => this.set(height, true), ECHO_MS);
    } else {
      this.set(height);
    }
  }

  stop(): void {
    clearTimeout(this.hold);
    this.resize.cancel();
  }

  private set(height: number, wasHeld = false): void {
    this.height = height;
    this.wasHeld = wasHeld;
    this.resizedAt = Date.now();
    this.resize.request();
  }
}
