/** What JSON would write as `{}` or leave out: converted where it has an obvious form, and else refused. */
function convert(key: string, value: unknown): unknown {
  if (value instanceof Error) return { name: value.name, message: value.message };
  if (value instanceof Set) return [...value];
  if (value instanceof Map) return Object.fromEntries(value);
  const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
  const isOpaque = typeof value === 'object' && value && !/^(Object|Array)$/.test(kind) && !Object.keys(value).length;
  // Methods are left out of an object, as always.
  const isCode = !key && (typeof value === 'function' || typeof value === 'symbol');
  if (isOpaque || isCode)
    throw new TypeError(`${key ? `"${key}"` : 'It'} is of the type ${kind}, which JSON cannot hold.`);
  return value;
}

/** A value from the page as text for the agent. Throws where plain JSON would lose it without a word. */
export const faithfulText = (value: unknown): string =>
  typeof value === 'string' ? value : (JSON.stringify(value, convert) ?? '');
