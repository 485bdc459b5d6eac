import { nothing, type ReactiveElement, render } from 'lit';
import type { MountedView, View } from '../view.js';

/** Lit would print a promise, a function or another framework's element as `[object …]` or as source code. */
function drawable(result: unknown): unknown {
  // Templates and directives have `values`.
  const isKnown = (key: PropertyKey): boolean => key in (result as object);
  if (Object(result) !== result || ['values', 'nodeType', Symbol.iterator].some(isKnown)) return result;
  throw new TypeError('A view must return a template, a node or a string.');
}

function start<P extends object>(
  view: View<P>,
  host: HTMLElement,
  props: P,
  onError: (error: unknown) => void,
): MountedView<P> {
  if (typeof view === 'object') return view.mount(host, props, onError);
  if (typeof view === 'function') {
    const part = render(drawable(view(props)), host);
    return {
      update: (next) => void render(drawable(view(next)), host),
      destroy() {
        part.setConnected(false);
        render(nothing, host);
      },
    };
  }
  const element: HTMLElement & Partial<ReactiveElement> = document.createElement(view);
  // A Lit element draws later, and fails only in its promise.
  const update = (next: P): void => void Object.assign(element, next).updateComplete?.catch(onError);
  update(props);
  host.append(element);
  return { update, destroy: () => element.remove() };
}

/** Mounts any kind of view in `host`. One that throws is emptied and reported, and the next update tries it again. */
export function mountView<P extends object>(
  view: View<P>,
  host: HTMLElement,
  props: P,
  onError: (error: unknown) => void,
): MountedView<P> {
  let mounted: MountedView<P> | undefined;
  const destroy = (): void => {
    try {
      mounted?.destroy();
    } catch (error) {
      onError(error);
    }
    mounted = undefined;
  };
  const update = (next: P): void => {
    try {
      if (mounted) mounted.update(next);
      else mounted = start(view, host, next, onError);
    } catch (error) {
      destroy();
      onError(error);
    }
  };
  update(props);
  return { update, destroy };
}

let slots = 0;

/** A view in the page's light DOM. `slot` goes where it should appear in the owner's shadow root. */
export interface SlottedView<P> extends MountedView<P> {
  slot: HTMLSlotElement;
  host: HTMLElement;
}

/** Mounts a view as a light-DOM child of `owner`, so that the page's CSS and framework reach it. */
export function slotView<P extends object>(
  view: View<P>,
  owner: Element,
  props: P,
  onError: (error: unknown) => void,
): SlottedView<P> {
  const slot = document.createElement('slot');
  const host = document.createElement('div');
  slot.name = host.slot = `view-${++slots}`;
  const mounted = mountView(view, owner.appendChild(host), props, onError);
  return {
    slot,
    host,
    update: mounted.update,
    destroy() {
      mounted.destroy();
      host.remove();
      slot.remove();
    },
  };
}
