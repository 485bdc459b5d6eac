import type { TemplateResult } from 'lit';

export interface MountedView<P> {
  update(props: P): void;
  destroy(): void;
}

/**
 * Draws a tool call, an activity or a catalog component. It is a custom element's tag (props become
 * properties), a function (a string that it returns is text, never HTML), or an object with `mount`.
 * A view that draws later than it is called passes its failures to `onError`.
 */
export type View<P> =
  | string
  | ((props: P) => TemplateResult | Node | string)
  | { mount(host: HTMLElement, props: P, onError: (error: unknown) => void): MountedView<P> };
