/** Reads a boolean attribute. Templates write `"false"` for one that is off, which HTML would take as on. */
export const flag = (value: string | null): boolean => value !== null && !/^false$/i.test(value);
