import type { View } from '../../view.js';
import type { ContentLabels } from '../content-labels.js';

export interface LinkViewProps {
  /** Absolute, and allowed by the URL policy. */
  href: string;
  text: string;
  title?: string;
}

export interface CodeViewProps {
  code: string;
  language: string;
  /** False while the block is still arriving. */
  complete: boolean;
}

export interface MarkdownOptions {
  /** The element whose shadow root holds the container. It gets the styles, and the page's views as children. */
  owner: Element;
  /** For A2UI Text: HTML stays literal, and links and images are reduced to their text. */
  restricted?: boolean;
  /** The `media-hosts` attribute, as written. */
  mediaHosts?: string;
  labels?: ContentLabels;
  linkView?: View<LinkViewProps>;
  /** By language, in lower case. */
  codeViews?: Readonly<Record<string, View<CodeViewProps>>>;
  /** Hears of chunks that did not load and views that threw. */
  onError?: (error: unknown) => void;
}
