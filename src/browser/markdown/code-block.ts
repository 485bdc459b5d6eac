import type { ContentLabels } from '../content-labels.js';
import type { Drawing } from './drawing.js';
import { element } from '../element.js';
import { highlight } from './highlight.js';
import { pageViews } from './links.js';
import type { CodeViewProps } from './options.js';
import { branch, type Tree } from './tree.js';

const NOTICE_MS = 2000;

function copyButton(labels: ContentLabels): HTMLElement {
  const button = element('button', { type: 'button', part: 'code-copy' }, labels.copyCode);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const copy = async (): Promise<void> => {
    button.ariaLive = 'polite';
    try {
      await navigator.clipboard.writeText(button.closest('.code')!.querySelector('pre')!.textContent);
      button.textContent = labels.codeCopied;
    } catch {
      button.textContent = labels.codeCopyFailed;
    }
    clearTimeout(timer);
    timer = setTimeout(() => {
      button.ariaLive = null;
      button.textContent = labels.copyCode;
    }, NOTICE_MS);
  };
  button.addEventListener('click', () => void copy());
  return button;
}

/** A code block with its language and a copy button, or the page's view for that language. */
export function codeBlock(props: CodeViewProps, drawing: Drawing): Tree {
  const { labels, codeViews = {} } = drawing;
  const language = props.language.toLowerCase();
  const view = Object.entries(codeViews).find(([name]) => name.toLowerCase() === language)?.[1];
  const views = view && drawing.need(pageViews);
  if (views) return views.pageView(`code ${language}`, view, { ...props, language }, drawing);
  return branch('div', { class: 'code', part: 'code-block', dir: 'ltr' }, [
    branch('div', { class: 'code-header', part: 'code-header' }, [
      branch('span', {}, [props.language]),
      { key: 'copy', mount: () => ({ node: copyButton(labels) }) },
    ]),
    branch('pre', { role: 'group', tabindex: '0', 'aria-label': labels.codeBlock }, [
      branch(
        'code',
        { class: language ? `language-${props.language}` : undefined },
        highlight(props.code, language, drawing),
      ),
    ]),
  ]);
}
