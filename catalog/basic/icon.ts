import { css } from 'lit';
import type { InlineView } from '../../src/a2ui/component.js';
import { attribute } from '../dom.js';
import { icons, neutralIcon } from './icons.js';

const SVG = 'http://www.w3.org/2000/svg';
const POINTS_ALONG_TEXT = /^(arrowBack|arrowForward|send)$/;

export const icon: InlineView<{ name?: string | { svgPath?: string } }> = {
  styles: css`
    .icon {
      flex: none;
      width: 1.35em;
      height: 1.35em;
      margin-block: 0.1em;
      fill: currentColor;
    }
    .row:not([data-align]) > .icon {
      align-self: start;
    }
    .icon[data-mirror]:dir(rtl) {
      scale: -1 1;
    }
  `,
  create(context) {
    const element = document.createElementNS(SVG, 'svg');
    const path = element.appendChild(document.createElementNS(SVG, 'path'));
    attribute(element, 'class', 'icon');
    attribute(element, 'part', 'icon');
    attribute(element, 'viewBox', '0 0 24 24');

    /** An icon is decoration, unless it has a label or is all that a button shows. */
    function describe(words: string): void {
      const label = context.accessibility.label || (element.matches('button > :only-child') && words);
      attribute(element, 'role', !!label && 'img');
      attribute(element, 'aria-label', label);
      attribute(element, 'aria-hidden', (!label || !!context.accessibility.hidden) && 'true');
    }

    return {
      element,
      control: null,
      update({ name }) {
        // Models often write the names as the Material icon font spells them.
        const key =
          typeof name === 'string' ? name.replace(/[_-](\w)/g, (_, letter: string) => letter.toUpperCase()) : '';
        const known = Object.hasOwn(icons, key) ? icons[key] : neutralIcon;
        attribute(path, 'd', typeof name === 'object' ? name?.svgPath : name && known);
        element.toggleAttribute('data-mirror', POINTS_ALONG_TEXT.test(key));
        const words = key.replace(/[A-Z]/g, ' $&').toLowerCase() || context.componentId;
        // Its parent is known only once the renderer has placed it.
        context.waitFor(Promise.resolve().then(() => describe(words)));
      },
    };
  },
};
