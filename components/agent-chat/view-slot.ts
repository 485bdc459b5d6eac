import { element } from '../../src/browser/element.js';
import { type SlottedView, slotView } from '../../src/browser/views.js';
import type { View } from '../../src/view.js';
import type { AgentChat } from './agent-chat.js';
import { equal } from '../../src/json/values.js';

/** One place for a view from the page. It mounts again only for another view, and updates only for other props. */
export class ViewSlot<P extends object> {
  private view?: View<P>;
  private props?: P;
  private mounted?: SlottedView<P>;
  /** Changed in place, since a framework's view can fail after the row is drawn. */
  private note?: HTMLElement;

  constructor(private readonly chat: AgentChat) {}

  show(view: View<P>, props: P): unknown {
    // A template may pass a fresh function on each render, so a function is called through one that stays.
    const isSameKind = typeof view === 'function' && typeof this.view === 'function';
    const isNewView = !equal(view, this.view);
    if (isNewView && !isSameKind) this.clear();
    const note = (this.note ??= element('span', { class: 'note' }));
    const before = this.props;
    this.view = view;
    this.props = props;
    if (isNewView || (Object.keys(props) as (keyof P)[]).some((name) => props[name] !== before?.[name])) {
      Object.assign(note, { hidden: true, textContent: '' });
      if (this.mounted) this.mounted.update(props);
      else
        this.mounted = slotView(
          typeof view === 'function' ? (next) => (this.view as typeof view)(next) : view,
          this.chat,
          props,
          (error) => this.fail(error),
        );
    }
    return [this.mounted?.slot, note];
  }

  clear(): void {
    this.mounted?.destroy();
    this.mounted = this.view = this.props = undefined;
  }

  private fail(error: unknown): void {
    Object.assign(this.note!, { hidden: false, textContent: this.chat.words.viewFailed });
    this.chat.report(error, 'VIEW_FAILED');
  }
}
