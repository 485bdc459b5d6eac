import type { Documented } from './types.js';

export const sentencesIn = (markdown: string): string[] =>
  markdown
    .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/\s+/g, ' ')
    .trim()
    .split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e)\.) /);

/** The first sentence of a doc comment, since the page pays for every word on every run. */
export const briefly = ({ summary, description }: Documented): string | undefined =>
  sentencesIn(summary || description || '')[0]!.replaceAll('`', '') || undefined;
