import type { InlineContext } from '../src/a2ui/component.js';
import { Markdown } from '../src/browser/markdown/index.js';

/** Markdown for a catalog component: HTML stays literal, and links and images are reduced to their text. */
export const restrictedMarkdown = (container: HTMLElement, context: InlineContext): Markdown =>
  new Markdown(container, { owner: context.host, restricted: true, onError: (error) => context.report(error) });
