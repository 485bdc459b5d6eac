type Method = (...args: never[]) => unknown;

/**
 * Replaces a method until `signal` aborts. If other code has wrapped it again by then, ours stays in that chain
 * and only passes calls on.
 */
export function wrap<T extends Record<K, Method>, K extends keyof T>(
  owner: T,
  name: K,
  signal: AbortSignal,
  around: (proceed: () => ReturnType<T[K]>, args: Parameters<T[K]>, self: T) => ReturnType<T[K]>,
): void {
  const own = Object.getOwnPropertyDescriptor(owner, name);
  const original = owner[name];
  const wrapped = new Proxy(original, {
    apply(target, self: T, args: Parameters<T[K]>) {
      const proceed = (): ReturnType<T[K]> => Reflect.apply(target, self, args) as ReturnType<T[K]>;
      return signal.aborted ? proceed() : around(proceed, args, self);
    },
  });
  owner[name] = wrapped;
  signal.addEventListener('abort', () => {
    if (owner[name] !== wrapped) return;
    if (own) Object.defineProperty(owner, name, own);
    else delete owner[name];
  });
}
