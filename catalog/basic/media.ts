import { css } from 'lit';
import type { InlineView } from '../../src/a2ui/component.js';
import { contentLabels } from '../../src/browser/content-labels.js';
import { createMedia, type MediaOptions, mediaStyles } from '../../src/browser/media.js';
import { judgeMedia } from '../../src/browser/url-policy.js';
import { attribute, part, setText } from '../dom.js';
import { labelsFrom } from '../labels.js';

interface Props {
  url?: string;
  posterUrl?: string;
  description?: string;
  variant?: string;
  fit?: string;
}

const styles = css`
  .image,
  .video,
  .audio {
    min-width: 0;
    max-width: 100%;
  }
  .image {
    overflow: hidden;
    border-radius: var(--_radius-small);
  }
  .image:has(:focus-visible) {
    outline: 2px solid var(--_accent-text);
    outline-offset: 2px;
  }
  :is(.image, .video, .audio) :is(.media, img, video, audio) {
    display: block;
    width: 100%;
  }
  .image :is(.media, img) {
    height: 100%;
    max-height: inherit;
  }
  .image .media > img {
    border-radius: 0;
    object-fit: var(--_fit, contain);
  }
  .image[data-variant='icon'] {
    flex: none;
    width: 1.7em;
    height: 1.7em;
    border-radius: 4px;
  }
  .image[data-variant='avatar'] {
    flex: none;
    width: 3em;
    height: 3em;
    border-radius: 50%;
  }
  .image[data-variant='smallFeature'] {
    flex: none;
    width: 6.5em;
    max-height: 9em;
  }
  .image[data-variant='mediumFeature'] {
    max-height: 20em;
  }
  .image[data-variant='largeFeature'] {
    max-height: 27em;
  }
  .image[data-variant='header'] {
    width: 100%;
    height: 12em;
  }
  .row > .image[data-variant='mediumFeature'] {
    flex: 0 0 auto;
    width: min(30%, 10em);
  }
  .row:not([data-align]) > .image {
    align-self: start;
  }
  :is(.image, .video) .media-placeholder {
    width: 100%;
    height: 100%;
    min-height: 5.5em;
    place-content: center;
    border: 1px solid var(--_border);
    text-align: center;
  }
  .audio .media-placeholder {
    width: 100%;
  }
  /* There is no room for words in a small image: they stay for screen readers and as the tooltip. */
  .image:is([data-variant='icon'], [data-variant='avatar']) .media-placeholder {
    min-height: 0;
    padding: 0;
    border-radius: 50%;
    font-size: 0;
  }
  .image:is([data-variant='icon'], [data-variant='avatar']) button::before {
    color: var(--_accent-text);
    font-size: var(--_font-size);
    content: '↓' / '';
  }
  .row > .image[data-variant$='Feature'] .media-placeholder,
  .image[data-variant='smallFeature'] .media-placeholder {
    padding: 0.4em;
    font-size: 0.8em;
    line-height: 1.3;
  }
  .audio-description {
    margin-bottom: 0.3em;
    color: var(--_muted);
    font-size: 0.87em;
  }
  .audio-description:empty {
    display: none;
  }
`;

const withContentLabels = labelsFrom(contentLabels);
const CROPPED = /^(avatar|header)$/;

const player = (kind: MediaOptions['kind']): InlineView<Props> => ({
  styles: [mediaStyles, styles],
  create(context) {
    const element = part('div', kind);
    const caption = kind === 'audio' ? part('div', 'audio-description', element) : undefined;
    let media: HTMLElement | undefined;
    let source: string | undefined;
    let poster: string | undefined;

    function showPoster(): void {
      const video = element.querySelector('video');
      const verdict = judgeMedia(poster ?? '', context.mediaHosts);
      if (video) attribute(video, 'poster', verdict.action === 'load' && verdict.url);
    }
    // A click on the placeholder makes the player.
    if (kind === 'video') element.addEventListener('click', showPoster);

    return {
      element,
      control: null,
      update({ url, posterUrl, description, variant = '', fit }) {
        const { mediaHosts } = context;
        const name = context.accessibility.label || description || '';
        // The caption already shows the words that a placeholder would repeat.
        const alt = caption ? '' : name;
        if (caption) {
          setText(caption, description);
          attribute(element, 'role', 'group');
          attribute(element, 'aria-label', name);
        }
        attribute(element, 'data-variant', variant);
        element.style.setProperty(
          '--_fit',
          fit === 'scaleDown' ? 'scale-down' : (fit ?? (CROPPED.test(variant) ? 'cover' : '')),
        );
        poster = posterUrl;

        withContentLabels(context, (labels) => {
          const loaded = element.querySelector('img, video, audio');
          const wanted = url && `${judgeMedia(url, mediaHosts).action} ${url}`;
          // Media that is loaded stays, so that an update never interrupts it.
          if (loaded && wanted === source) {
            if (kind === 'image') loaded.setAttribute('alt', alt);
            else attribute(loaded, 'aria-label', alt);
          } else {
            media?.remove();
            media = url ? element.appendChild(createMedia({ kind, url, alt, mediaHosts, labels })) : undefined;
            const placeholder = media?.querySelector('button');
            if (placeholder) placeholder.title = placeholder.lastChild!.textContent!;
          }
          source = wanted;
          showPoster();
        });
      },
    };
  },
});

export const image = player('image');
export const video = player('video');
export const audio = player('audio');
