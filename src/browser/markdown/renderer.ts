import type { MarkdownOptions } from './options.js';

/** Shows the text as it is; the parser follows. */
export class Renderer {
  constructor(
    private readonly container: HTMLElement,
    readonly options: MarkdownOptions,
  ) {}

  update(text: string, _final: boolean): void {
    this.container.textContent = text;
  }

  async settled(): Promise<void> {}

  destroy(): void {}
}
