/** At most `limit` characters of a text, with a mark where it was cut. */
export const shortened = (text: string, limit: number): string =>
  text.length > limit ? `${text.slice(0, limit)}…` : text;
