import { html } from 'lit';
import { type SlottedView, slotView } from '../../src/browser/views.js';
import type { View } from '../../src/view.js';
import type { AgentChat } from './agent-chat.js';
import { equal } from '../../src/json/values.js';

/** One place for a view from the page. It mounts again only for another view, and updates only for other props. */
export class ViewSlot<P extends object> {
  private view?: View<P>;
  private props?: P;
  private mounted?: SlottedView<P>;
  private failed = false;

  constructor(private readonly chat: AgentChat) {}

  show(view: View<P>, props: P): unknown {
    // A template may pass a fresh function on each render, so a function is called through one that stays.
    const isSameKind = typeof view === 'function' && typeof this.view === 'function';
    const isNewView = !equal(view, this.view);
    if (isNewView && !isSameKind) this.clear();
    const before = this.props;
    this.view = view;
    this.props = props;
    if (isNewView || (Object.keys(props) as (keyof P)[]).some((name) => props[name] !== before?.[name])) {
      this.failed = false;
      if (this.mounted) this.mounted.update(props);
      else
        this.mounted = slotView(
          typeof view === 'function' ? (next) => (this.view as typeof view)(next) : view,
          this.chat,
          props,
          (error) => this.fail(error),
        );
    }
    return [
      this.mounted?.slot,
      this.failed ? html`<span class="note">${this.chat.words.viewFailed}</span>` : undefined,
    ];
  }

  clear(): void {
    this.mounted?.destroy();
    this.mounted = this.view = this.props = undefined;
  }

  private fail(error: unknown): void {
    this.failed = true;
    this.chat.report(error, 'VIEW_FAILED');
  }
}
