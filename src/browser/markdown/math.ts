import { css } from 'lit';
import temml from 'temml';
import { MAX_MATH_COLUMNS } from '../../limits.js';

/** Macros can grow without bound, and an answer has little use for them. */
const DEFINES_MACRO = /\\(?:[egx]?def|(?:future)?let|(?:re)?newcommand|providecommand)(?![a-z])/i;
/** Temml gives these a style attribute, which a strict CSP reports. */
const SETS_STYLE = /\\(?:sideset|prescript|pres@cript)/;

/** Temml makes every column that `alignat` asks for. A count that is not plain digits could be anything. */
const asksForTooManyColumns = (tex: string): boolean =>
  Array.from(tex.matchAll(/\\begin\s*\{([^}]*)\}\s*(?:\{\s*(\d+)\s*\}|(\d))?/g)).some(
    ([, name, count, digit]) =>
      /^align(ed)?at/.test(name!.replace(/\s/g, '')) && !(Number(count ?? digit) <= MAX_MATH_COLUMNS),
  );

/** Temml's own `render` refuses to run on a page with no doctype. */
const { __renderToMathMLTree: toMathTree } = temml as unknown as {
  __renderToMathMLTree(tex: string, options: object): { toNode(): Node };
};

/** Draws TeX in `host` as MathML. False if it is not valid. */
export function drawMath(tex: string, display: boolean, host: HTMLElement): boolean {
  if (DEFINES_MACRO.test(tex) || SETS_STYLE.test(tex) || asksForTooManyColumns(tex)) return false;
  try {
    // Without `trust`, the commands that link, fetch or set styles are errors.
    const tree = toMathTree(tex.replaceAll('\\pmb', '\\boldsymbol'), {
      displayMode: display,
      throwOnError: true,
      trust: false,
      maxSize: [20, 300],
    });
    host.replaceChildren(tree.toNode());
  } catch {
    return false;
  }
  for (const node of host.querySelectorAll('[href], [id]')) {
    node.removeAttribute('href');
    node.removeAttribute('id');
  }
  return true;
}

export const mathStyles = css`
  .markdown .math.display {
    margin-top: 0.6em;
    padding: 0.3em 0;
    text-align: center;
  }

  .math math {
    font-family: 'Cambria Math', 'STIX Two Math', 'Latin Modern Math', 'Noto Sans Math', math;
    font-size: 1.1em;
  }

  .math .tml-left {
    text-align: -webkit-left;
    justify-items: start;
  }

  .math .tml-right {
    text-align: -webkit-right;
    justify-items: end;
  }

  .math .tml-overline {
    padding-top: 0.1em;
    border-top: 0.065em solid;
  }

  .math .tml-underline {
    padding-bottom: 0.1em;
    border-bottom: 0.065em solid;
  }

  .math .tml-fbox {
    padding: 3pt;
    border: 1px solid;
  }

  .math .tml-cancel {
    text-decoration: line-through;
  }
`;
