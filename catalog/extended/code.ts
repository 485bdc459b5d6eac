import { css } from 'lit';
import type { InlineView } from '../../src/a2ui/component.js';
import { contentLabels } from '../../src/browser/content-labels.js';
import { part } from '../dom.js';
import { labelsFrom } from '../labels.js';
import { restrictedMarkdown } from '../prose.js';

const withContentLabels = labelsFrom(contentLabels);

/** The fence is longer than any run of backticks in the code, which therefore cannot end the block. */
function fenced(source: string, language: string): string {
  const longest = (source.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language.replace(/[^\w+#-]/g, '')}\n${source}\n${fence}`;
}

export const code: InlineView<{ code?: string; language?: string }> = {
  styles: css`
    .source {
      min-width: 0;
    }
  `,
  create(context) {
    const element = Object.assign(part('div', 'source'), { role: 'group' });
    const markdown = restrictedMarkdown(element.appendChild(document.createElement('div')), context);
    return {
      element,
      update({ code: source = '', language = '' }) {
        withContentLabels(context, (labels) => markdown.configure({ labels }));
        markdown.update(fenced(source, language), true);
        context.waitFor(markdown.updateComplete);
      },
      destroy: () => markdown.destroy(),
    };
  },
};
