import { ContextConsumer } from '@lit/context';
import { LitElement, css, html } from 'lit';
import { registryListeners } from '../../src/a2ui/catalog.js';
import type { AgentClient } from '../../src/agent/client.js';
import type { Thread } from '../../src/agent/thread.js';
import type { ToolViewProps } from '../../src/agent/types.js';
import { settingsContext } from '../../src/browser/context.js';
import { create } from '../../src/browser/define.js';
import { LabelsController } from '../../src/browser/labels.js';
import { tokens } from '../../src/browser/tokens.js';
import { lazy } from '../../src/lazy.js';
import type { MountedView } from '../../src/view.js';
import { activityLabels } from '../a2ui-surface/labels.js';
import { Board, type CallAddress, type Showing } from './board.js';
import type { Setup } from './vocabulary.js';

const boards = new WeakMap<Thread, Board>();
const updateLabels = {
  english: { surfaceUpdated: 'Updated the view above.' },
  translations: lazy(() => import('./translations.js')),
};

/** Stands in the place of a `render_ui` call: its surface, or a line about it. @internal */
class CallView extends LitElement {
  static override styles = [
    tokens,
    css`
      :host {
        display: block;
      }
      p {
        margin: 0;
        color: var(--_muted);
        font-size: 0.875em;
      }
      .failed {
        color: var(--_danger);
      }
    `,
  ];

  board!: Board;
  address!: CallAddress;
  private note: Showing['note'];
  private unwatch?: () => void;
  private readonly refresh = (): void => this.board.refresh();
  private readonly settings = new ContextConsumer(this, {
    context: settingsContext,
    subscribe: true,
    callback: this.refresh,
  });
  private readonly progressWords = new LabelsController(this, activityLabels, () => this.settings.value?.labels);
  private readonly updateWords = new LabelsController(this, updateLabels, () => this.settings.value?.labels);

  override connectedCallback(): void {
    super.connectedCallback();
    registryListeners.add(this.refresh);
    this.unwatch = this.board.watch(this.address, (showing) => this.show(showing));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    registryListeners.delete(this.refresh);
    this.unwatch?.();
  }

  protected override render(): unknown {
    const { note } = this;
    const { surfaceBuilding: building, surfaceFailed: failed } = this.progressWords.value;
    const words = { building, failed, updated: this.updateWords.value.surfaceUpdated };
    return html`${note && html`<p class=${note}>${words[note]}</p>`}<slot></slot>`;
  }

  private show({ surface, note }: Showing): void {
    if (surface !== (this.firstElementChild ?? undefined)) this.replaceChildren(...(surface ? [surface] : []));
    if (note !== this.note) this.requestUpdate();
    this.note = note;
  }
}

/** Drawing has no side effect, so a call that a reload left unanswered is answered without asking. */
function resume(props: ToolViewProps): void {
  if (props.interrupted) queueMicrotask(props.approve);
}

/** Makes the function that shows a call in `host`. What it shows keeps up to date by itself. */
export const callMounter =
  (agent: AgentClient, setup: Setup) =>
  (host: HTMLElement, props: ToolViewProps): MountedView<ToolViewProps> => {
    const { thread } = agent;
    const board = boards.get(thread) ?? new Board(agent, setup);
    boards.set(thread, Object.assign(board, { setup }));
    const { toolCallId, messageId } = props;
    const view = host.appendChild(Object.assign(create(CallView), { board, address: { toolCallId, messageId } }));
    resume(props);
    return { update: resume, destroy: () => view.remove() };
  };
