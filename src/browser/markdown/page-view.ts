import type { View } from '../../view.js';
import { slotView } from '../views.js';
import type { Drawing } from './drawing.js';
import { element } from '../element.js';
import type { Widget } from './tree.js';

/** A view that the page supplied, in the owner's light DOM. While it fails, the text that it replaced stands in. */
export function pageView<P extends { text?: string; code?: string }>(
  key: string,
  view: View<P>,
  props: P,
  drawing: Drawing,
  inline = false,
): Widget {
  return {
    key,
    props,
    mount() {
      const standIn = element(inline ? 'span' : 'pre', { hidden: '' });
      const mounted = slotView(view, drawing.owner, props, (error) => {
        Object.assign(standIn, { hidden: false, textContent: props.text ?? props.code });
        drawing.onError(error);
      });
      const node = element('span');
      node.append(mounted.slot, standIn);
      if (inline) mounted.host.style.setProperty('display', 'inline');
      const update = (next: P): void => {
        standIn.hidden = true;
        mounted.update((props = next));
      };
      return { ...mounted, node, update };
    },
  };
}
