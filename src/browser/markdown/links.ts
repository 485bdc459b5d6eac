import { lazy } from '../../lazy.js';
import type { View } from '../../view.js';
import { safeLink } from '../url-policy.js';
import { slotView } from '../views.js';
import type { Drawing } from './drawing.js';
import { element } from './element.js';
import { branch, textOf, type Tree, type Widget } from './tree.js';

const mediaCode = lazy(() => import('../media.js'));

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

/** A link under the URL policy. One that is refused leaves its text. */
export function link(address: string, title: string | undefined, children: Tree[], drawing: Drawing): Tree[] {
  const href = drawing.restricted ? undefined : safeLink(address);
  if (!href) return children;
  const text = textOf(children);
  if (drawing.linkView && text) return [pageView('link', drawing.linkView, { href, text, title }, drawing, true)];
  const dir = /^(?:https?:|www\.)/i.test(text) ? 'ltr' : undefined;
  const attributes = { href, title, target: '_blank', rel: 'noopener noreferrer', part: 'link', dir };
  return [branch('a', { ...attributes, 'aria-label': children.length ? undefined : href }, children)];
}

/** An image under the URL policy. Its description shows until the code for media is there. */
export function image(url: string, alt: string, title: string | undefined, drawing: Drawing): Tree {
  const media = drawing.restricted ? undefined : drawing.need(mediaCode);
  if (!media) return alt;
  drawing.adopt(media.mediaStyles);
  const { mediaHosts, labels } = drawing;
  return {
    key: JSON.stringify([url, alt, title]),
    mount: () => ({ node: media.createMedia({ kind: 'image', url, alt, title, mediaHosts, labels }) }),
  };
}
