import { KitError } from '../errors.js';
import { merge } from '../json/merge.js';
import { isObject, type JsonObject } from '../json/values.js';

/** State that the page and the agent both change. What the page changes during a run survives the agent's updates. */
export class SharedState {
  value: unknown = {};
  /** The state as the agent last knew it, which its patches build on. */
  remote: unknown = {};

  constructor(
    private readonly sharedKeys: () => readonly string[] | undefined,
    private readonly onChange: () => void,
    private readonly warn: (error: KitError) => void,
  ) {}

  set(value: unknown): void {
    if (value === this.value) return;
    this.value = value;
    this.onChange();
  }

  /** The part that goes out with a request. */
  share(): unknown {
    return (this.remote = this.part(this.value, true));
  }

  receive(remote: unknown): void {
    const merged = merge(this.part(this.remote, true), this.part(this.value, true), this.part(remote, true), () =>
      this.warn(
        new KitError('STATE_CONFLICT', "The user and the agent changed the same value. The user's change stays."),
      ),
    );
    this.remote = remote;
    this.set(
      this.sharedKeys() ? { ...(this.part(this.value, false) as JsonObject), ...(merged as JsonObject) } : merged,
    );
  }

  private part(state: unknown, shared: boolean): unknown {
    const keys = this.sharedKeys();
    if (!keys) return state;
    return Object.fromEntries(
      Object.entries(isObject(state) ? state : {}).filter(([key]) => keys.includes(key) === shared),
    );
  }
}
