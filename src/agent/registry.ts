/** Named things where the latest wins, and undoing it brings back the one before. */
export class Registry<T> {
  private readonly stacks = new Map<string, { value: T }[]>();

  constructor(private readonly onChange?: () => void) {}

  add(name: string, value: T): () => void {
    const entry = { value };
    const set = (stack: { value: T }[]): void => {
      if (stack.length) this.stacks.set(name, stack);
      else this.stacks.delete(name);
      this.onChange?.();
    };
    set([...(this.stacks.get(name) ?? []), entry]);
    return () => set(this.stacks.get(name)?.filter((each) => each !== entry) ?? []);
  }

  get(name: string): T | undefined {
    return this.stacks.get(name)?.at(-1)?.value;
  }

  values(): T[] {
    return Array.from(this.stacks.values(), (stack) => stack.at(-1)!.value);
  }
}
