/** An amount of work that one update may do. It is whole again as soon as the code now running has ended. */
export class Allowance {
  private used = 0;

  constructor(private readonly limit: number) {}

  /** Gives false, and takes nothing, if that much is not left. */
  take(amount: number): boolean {
    if (this.used + amount > this.limit) return false;
    if (!this.used) queueMicrotask(() => (this.used = 0));
    this.used += amount;
    return true;
  }
}
