import { lazy } from '../../lazy.js';
import { MAX_MATH_CHARACTERS } from '../../limits.js';
import type { Drawing } from './drawing.js';
import { element } from '../element.js';
import type { MathToken } from './lexer.js';
import type { Tree } from './tree.js';

const maths = lazy(() => import('./math.js'));

/** A formula. Its source shows while the typesetter loads, and stays if it is invalid or too long. */
export function formula({ text, display }: MathToken, drawing: Drawing): Tree {
  const typesetter = text.length <= MAX_MATH_CHARACTERS ? drawing.need(maths) : undefined;
  return {
    key: `math ${display} ${!!typesetter} ${text}`,
    mount() {
      const node = element('span', {
        class: display ? 'math display' : 'math',
        dir: 'ltr',
        tabindex: display ? '0' : undefined,
      });
      if (typesetter) drawing.adopt(typesetter.mathStyles);
      if (!typesetter?.drawMath(text, display, node)) node.replaceChildren(element('code', {}, text));
      return { node };
    },
  };
}
