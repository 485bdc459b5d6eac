import { css } from 'lit';
import { type ContentLabels, contentLabels } from './content-labels.js';
import { fill } from './labels.js';
import { element } from './element.js';
import { checkMediaHosts } from './media-hosts.js';
import { judgeMedia } from './url-policy.js';

export interface MediaOptions {
  kind: 'image' | 'audio' | 'video';
  url: string;
  alt?: string;
  title?: string;
  /** The `media-hosts` attribute, as written. Pass `*` for the user's own uploads. */
  mediaHosts?: string;
  labels?: ContentLabels;
}

const loadLabels = { image: 'loadImage', audio: 'loadAudio', video: 'loadVideo' } as const;

/** An image, audio or video under the URL policy. The returned wrapper stays when a placeholder gives way. */
export function createMedia(options: MediaOptions): HTMLElement {
  const { kind, alt = '', title, labels = contentLabels.english } = options;
  const wrapper = element('span', { class: 'media', part: 'media' });
  const verdict = judgeMedia(options.url, options.mediaHosts);
  const showUnavailable = (): void =>
    wrapper.replaceChildren(element('span', { class: 'media-placeholder' }, alt || labels.mediaUnavailable));
  const load = (src: string): HTMLElement => {
    const media =
      kind === 'image'
        ? element('img', { referrerpolicy: 'no-referrer', src, alt, title })
        : element(kind, { controls: '', preload: 'metadata', src, 'aria-label': alt || undefined, title });
    media.addEventListener('error', showUnavailable);
    wrapper.replaceChildren(media);
    return media;
  };

  if (verdict.action === 'refuse') showUnavailable();
  else if (verdict.action === 'load') load(verdict.url);
  else {
    checkMediaHosts(options.mediaHosts);
    const button = element('button', { type: 'button', class: 'media-placeholder', part: 'media-placeholder' });
    if (alt) button.append(element('span', {}, alt), ' ');
    button.append(element('small', {}, fill(labels[loadLabels[kind]], { host: verdict.host })));
    button.addEventListener('click', (event) => {
      // The placeholder may stand inside a link.
      event.preventDefault();
      const media = load(verdict.url);
      if (kind === 'image') media.tabIndex = -1;
      media.focus({ preventScroll: true });
    });
    wrapper.append(button);
  }
  return wrapper;
}

/** Adopt these in the shadow root that shows `createMedia`'s elements. */
export const mediaStyles = css`
  .media > :is(img, video, audio) {
    max-width: 100%;
    border-radius: var(--_radius-small);
    vertical-align: middle;
  }

  .media-placeholder {
    display: inline-grid;
    max-width: 100%;
    padding: 0.5em 0.85em;
    border: 1px dashed var(--_field-border);
    border-radius: var(--_radius-small);
    background: var(--_surface);
    color: var(--_text);
    font: inherit;
    text-align: start;
    overflow-wrap: anywhere;
  }

  button.media-placeholder {
    cursor: pointer;
  }

  .media-placeholder small {
    color: var(--_accent-text);
    font-size: 0.875em;
  }
`;
