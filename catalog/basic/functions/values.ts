const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** A finite number, or nothing. Blank text is not zero. */
export function toNumber(value: unknown): number | undefined {
  const readable = typeof value === 'string' ? DECIMAL.test(value.trim()) : /number|boolean/.test(typeof value);
  return readable && Number.isFinite(Number(value)) ? Number(value) : undefined;
}

const CACHE_SIZE = 64;

/** Remembers what is slow to build, such as `Intl` formats, by its arguments. */
export function cached<A extends unknown[], T>(build: (...args: A) => T): (...args: A) => T {
  const built = new Map<string, T>();
  return (...args) => {
    const key = JSON.stringify(args);
    if (!built.has(key)) {
      if (built.size >= CACHE_SIZE) built.clear();
      built.set(key, build(...args));
    }
    return built.get(key)!;
  };
}

/** A page's `lang` may be malformed or unknown to `Intl`. */
export const usableLocale = cached((locale: string): string => {
  try {
    return Intl.NumberFormat.supportedLocalesOf(locale)[0] ?? 'en-US';
  } catch {
    return 'en-US';
  }
});
