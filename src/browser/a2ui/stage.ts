import { type CSSResult, css } from 'lit';
import type { AnyInlineView } from '../../a2ui/component.js';
import { adopt } from '../adopt.js';
import { tokens } from '../tokens.js';
import { windowedListStyles } from '../windowed-list.js';

const surfaceStyles = css`
  :host {
    display: block;
    min-width: 0;
  }
  .surface {
    display: flex;
    flex-direction: column;
  }
  .surface + .surface {
    margin-top: 1em;
  }
  /* Laid out only near the view. Its least width keeps a Row from squeezing all its children into view. */
  [data-deferred] {
    content-visibility: auto;
    contain-intrinsic-size: auto 9em auto 12em;
    overflow-clip-margin: 8px;
  }
  .row > [data-deferred][class] {
    min-width: min(9em, 100%) !important;
  }
`;

const islandStyles = css`
  :host {
    --_accent: inherit;
    display: contents;
    color: inherit;
    font-size: inherit;
  }
`;

/** A shadow root that inline views draw in. A page's own views go in its owner's light DOM. */
export class Stage {
  private readonly adopted = new Set<AnyInlineView['styles']>();

  constructor(
    readonly root: ShadowRoot,
    own: CSSResult = surfaceStyles,
  ) {
    this.adopt([tokens, windowedListStyles, own]);
  }

  /** A stage for one child of a page's view, so that the child keeps its styles wherever the view puts it. */
  static island(): Stage {
    return new Stage(document.createElement('div').attachShadow({ mode: 'open' }), islandStyles);
  }

  adopt(styles: AnyInlineView['styles']): void {
    if (!styles || this.adopted.has(styles)) return;
    this.adopted.add(styles);
    adopt(this.root, [styles].flat());
  }
}
