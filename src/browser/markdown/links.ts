import { lazy } from '../../lazy.js';
import { safeLink } from '../url-policy.js';
import type { Drawing } from './drawing.js';
import { branch, textOf, type Tree } from './tree.js';

const mediaCode = lazy(() => import('../media.js'));
export const pageViews = lazy(() => import('./page-view.js'));

/** A link under the URL policy. One that is refused leaves its text. */
export function link(address: string, title: string | undefined, children: Tree[], drawing: Drawing): Tree[] {
  const href = drawing.restricted ? undefined : safeLink(address);
  if (!href) return children;
  const text = textOf(children);
  if (drawing.linkView && text)
    return [drawing.need(pageViews)?.pageView('link', drawing.linkView, { href, text, title }, drawing, true) ?? text];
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
