import type { CSSResult } from 'lit';
import type { Links } from 'marked';
import type { Lazy } from '../../lazy.js';
import type { ContentLabels } from '../content-labels.js';
import type { MarkdownOptions } from './options.js';

/** What is needed to turn the tokens of one section into trees. */
export interface Drawing extends MarkdownOptions {
  labels: ContentLabels;
  onError: (error: unknown) => void;
  links: Links;
  /** Adds a chunk's styles to the owner. */
  adopt(styles: CSSResult): void;
  /** A chunk's code if it is there. If not, it is fetched and the section is drawn again. */
  need<T>(chunk: Lazy<T>): T | undefined;
  /** Reuses what the previous drawing of the growing section made under the same key. */
  remember<T>(key: string, make: () => T): T;
  /** Keeps costly work for good. Past a drawing's share it gives nothing, and the section is soon drawn again. */
  inTurn<T>(key: string, make: () => T): T | undefined;
}
