/** Reads a boolean attribute. Templates write `"false"` or the like for one that is off, which HTML would take as on. */
export const flag = (value: string | null): boolean => value !== null && !/^(false|no|off|0)$/i.test(value);
