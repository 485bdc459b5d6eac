import { css } from 'lit';
import type { ChildRef, InlineView } from '../../src/a2ui/component.js';
import { attribute, part, setText } from '../dom.js';

interface Tab {
  title?: string;
  child?: ChildRef;
}

export const tabs: InlineView<{ tabs?: Tab[] }> = {
  styles: css`
    .tabs {
      min-width: 0;
    }
    .tab-list {
      display: flex;
      overflow-x: auto;
      box-shadow: inset 0 -1px var(--_border);
    }
    .tab {
      flex: none;
      padding: 0.5em 0.9em;
      border: 0;
      border-bottom: 2px solid transparent;
      background: none;
      color: var(--_muted);
      font: inherit;
      font-weight: 500;
      cursor: pointer;
    }
    .tab:hover {
      color: var(--_text);
    }
    .tab:focus-visible {
      outline-offset: -2px;
    }
    .tab[aria-selected='true'] {
      border-color: var(--_accent-text);
      color: var(--_accent-text);
    }
    .tab-panel {
      padding-top: 0.9em;
    }
  `,
  create(context) {
    const element = part('div', 'tabs');
    const strip = part('div', 'tab-list', element);
    const pages: { button: HTMLButtonElement; panel: HTMLElement; opened?: boolean }[] = [];
    let entries: Tab[] = [];
    let selected = 0;

    function select(chosen: number): void {
      selected = Math.max(0, Math.min(chosen, pages.length - 1));
      pages.forEach((page, index) => {
        const current = index === selected;
        setText(page.button, entries[index]?.title);
        attribute(page.button, 'aria-selected', String(current));
        attribute(page.button, 'part', current ? 'tab selected' : 'tab');
        page.button.tabIndex = current ? 0 : -1;
        page.panel.hidden = !current;
        // A panel is drawn when first shown, and then kept with all that was typed in it.
        if ((page.opened ||= current)) context.place(page.panel, entries[index]?.child);
      });
    }

    function addPage(): void {
      const index = pages.length;
      const button = Object.assign(part('button', 'tab', strip), {
        type: 'button',
        role: 'tab',
        id: `${context.id}-tab-${index}`,
      });
      const panel = Object.assign(part('div', 'tab-panel', element), {
        role: 'tabpanel',
        tabIndex: 0,
        id: `${button.id}-panel`,
      });
      attribute(button, 'aria-controls', panel.id);
      attribute(panel, 'aria-labelledby', button.id);
      button.addEventListener('click', () => select(index));
      pages.push({ button, panel });
    }

    strip.role = 'tablist';
    strip.addEventListener('keydown', (event) => {
      const forward = strip.matches(':dir(rtl)') ? -1 : 1;
      const target = { ArrowRight: selected + forward, ArrowLeft: selected - forward, Home: 0, End: -1 }[event.key];
      if (target === undefined) return;
      event.preventDefault();
      select((target + pages.length) % pages.length);
      pages[selected]?.button.focus();
    });

    return {
      element,
      control: strip,
      update(props) {
        entries = props.tabs ?? [];
        while (pages.length < entries.length) addPage();
        for (const { button, panel } of pages.splice(entries.length)) {
          context.place(panel, []);
          button.remove();
          panel.remove();
        }
        select(selected);
      },
    };
  },
};
