import { css } from 'lit';
import type { ChildRef, InlineView } from '../../src/a2ui/component.js';
import { part, setText } from '../dom.js';

export const accordion: InlineView<{ items?: { title?: string; child?: ChildRef; open?: boolean }[] }> = {
  styles: css`
    .accordion {
      border: 1px solid var(--_border);
      border-radius: var(--_radius-small);
    }
    .section + .section {
      border-top: 1px solid var(--_border);
    }
    .section-title {
      padding: 0.6em 1em;
      font-weight: 500;
      cursor: pointer;
    }
    .section-title::marker {
      color: var(--_muted);
    }
    .section-content {
      padding: 0 1em 0.9em;
    }
  `,
  create(context) {
    const element = part('div', 'accordion');
    const sections: { details: HTMLDetailsElement; title: HTMLElement; content: HTMLElement }[] = [];
    element.role = 'group';
    return {
      element,
      update({ items = [] }, previous) {
        while (sections.length < items.length) {
          const details = part('details', 'section', element);
          sections.push({
            details,
            title: part('summary', 'section-title', details),
            content: part('div', 'section-content', details),
          });
        }
        for (const { details, content } of sections.splice(items.length)) {
          context.place(content, []);
          details.remove();
        }
        sections.forEach(({ details, title, content }, index) => {
          const item = items[index];
          setText(title, item?.title);
          // The reader's own folding stands until the agent changes `open`.
          if (item?.open !== previous.items?.[index]?.open) details.open = item?.open === true;
          context.place(content, item?.child);
        });
      },
    };
  },
};
