import { render } from 'lit';
import { lazy } from '../../lazy.js';
import { inSheets } from '../sheets.js';
import { element } from '../element.js';
import type { MarkdownOptions } from './options.js';
import type { Renderer } from './renderer.js';

export type { CodeViewProps, LinkViewProps, MarkdownOptions } from './options.js';

/** The parser, renderer and styles. Load it early, as when a run starts, to have the first token formatted. */
export const markdownChunk = lazy(() => import('./renderer.js'));

const sameEntries = (a: object = {}, b: object = {}): boolean =>
  Object.keys({ ...a, ...b }).every((key) => Reflect.get(a, key) === Reflect.get(b, key));

/** Draws markdown in a container that it has to itself. Until its chunk is there, the text shows as it is. */
export class Markdown {
  private renderer?: Renderer;
  private loading?: Promise<void>;
  private reported = false;
  private content?: { text: string; final: boolean };

  constructor(
    private readonly container: HTMLElement,
    private options: MarkdownOptions,
  ) {}

  /** Settles, and never rejects, once the text is drawn with every chunk that it needs. */
  get updateComplete(): Promise<void> {
    return Promise.resolve(this.loading).then(() => this.renderer?.settled());
  }

  /** Shows the whole text so far. Pass `final: false` while more may come. */
  update(text: string, final = true): void {
    this.content = { text, final };
    if (markdownChunk.value) {
      this.renderer ??= new markdownChunk.value.Renderer(this.container, this.options);
      this.renderer.update(text, final);
      return;
    }
    const plain = element('div', { dir: 'auto' });
    plain.style = 'white-space:pre-wrap';
    render(inSheets(text), plain);
    this.container.replaceChildren(plain);
    this.loading ??= markdownChunk
      .load()
      .then(
        () => this.redraw(),
        (error: unknown) => this.reportOnce(error),
      )
      .finally(() => (this.loading = undefined));
  }

  /** Changes options, and draws again only if one differs. */
  configure(changes: Partial<MarkdownOptions>): void {
    const previous = this.options;
    const next = (this.options = { ...previous, ...changes });
    const same = (['owner', 'restricted', 'mediaHosts', 'linkView'] as const).every(
      (key) => previous[key] === next[key],
    );
    if (same && sameEntries(previous.labels, next.labels) && sameEntries(previous.codeViews, next.codeViews)) return;
    this.redraw();
  }

  /** Empties the container and removes the page's views. A later `update` starts afresh. */
  destroy(): void {
    this.renderer?.destroy();
    this.renderer = this.content = undefined;
    this.container.replaceChildren();
  }

  /** Every update tries the chunk again, and a stream has many updates. */
  private reportOnce(error: unknown): void {
    if (!this.reported) (this.options.onError ?? console.warn)(error);
    this.reported = true;
  }

  private redraw(): void {
    const { content } = this;
    this.destroy();
    if (content) this.update(content.text, content.final);
  }
}
