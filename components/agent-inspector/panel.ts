import { adoptStyles, html, type LitElement, type TemplateResult } from 'lit';
import { cache } from 'lit/directives/cache.js';
import { keyed } from 'lit/directives/keyed.js';
import type { AgentClient } from '../../src/agent/client.js';
import { controls } from '../../src/browser/controls.js';
import { download } from '../../src/browser/download.js';
import type { Panel } from '../../src/browser/panel-element.js';
import { tokens } from '../../src/browser/tokens.js';
import { windowedListStyles } from '../../src/browser/windowed-list.js';
import { throttle } from '../../src/throttle.js';
import { EventsView } from './events-view.js';
import { Log } from './log.js';
import { requestView } from './request-view.js';
import { recordingOf } from './save.js';
import { stateView } from './state-view.js';
import { inspectorStyles } from './styles.js';
import { agentOf, inspectSurfaces, type Report, surfacesView } from './surfaces-view.js';
import { timelineView } from './timeline-view.js';
import { WidgetsView } from './widgets-view.js';

export function createPanel(host: LitElement, agent: AgentClient): Panel {
  adoptStyles(host.renderRoot as ShadowRoot, [tokens, controls, windowedListStyles, inspectorStyles]);
  return new InspectorPanel(host, agent);
}

const TABS = ['Events', 'Timeline', 'Request', 'State', 'Surfaces', 'Widgets'] as const;
type Tab = (typeof TABS)[number];
const PAINT_MS = 250;
const INSPECT_MS = 500;
const LOOKS_AFTER_A_CHANGE = 6;
const KEPT_REFUSALS = 20;

class InspectorPanel implements Panel {
  private tab: Tab = 'Events';
  private note = '';
  private surfaces: Report[] = [];
  private refusals: string[] = [];
  private looksLeft = 0;
  private nextLook?: ReturnType<typeof setTimeout>;
  private failedPatches = 0;
  private readonly log: Log;
  private readonly events: EventsView;
  private readonly widgets = new WidgetsView();
  private readonly paint = throttle(() => this.host.requestUpdate(), PAINT_MS);
  private readonly inspect = throttle(() => void this.readSurfaces(), INSPECT_MS);
  private readonly stop: () => void;

  constructor(
    private readonly host: LitElement,
    private readonly agent: AgentClient,
  ) {
    this.log = new Log(agent, (changed) => this.events.touch(changed));
    this.events = new EventsView(this.log, () => host.requestUpdate());
    this.clear();
    this.stop = agent.observe((notice) => {
      this.log.take(notice);
      if (notice.type === 'debug' && notice.source === 'mcp') this.widgets.take(notice.detail);
      if (notice.type === 'error' && notice.error.code === 'PATCH_FAILED') this.failedPatches++;
      if (notice.type === 'thread') this.clear();
      if (notice.type === 'status' || (notice.type === 'event' && notice.event.type.startsWith('ACTIVITY'))) {
        this.looksLeft = LOOKS_AFTER_A_CHANGE;
        this.inspect.request();
      }
      this.paint.request();
    });
    addEventListener('a2ui-error', this.onSurfaceError, true);
  }

  destroy(): void {
    this.stop();
    removeEventListener('a2ui-error', this.onSurfaceError, true);
    clearTimeout(this.nextLook);
    this.paint.cancel();
    this.inspect.cancel();
    this.events.destroy();
  }

  render(): TemplateResult {
    const problems: Partial<Record<Tab, number>> = {
      Events: this.log.failures,
      State: this.failedPatches,
      Surfaces: this.surfaces.flatMap((surface) => surface.problems).length + this.refusals.length,
      Widgets: this.widgets.problems,
    };
    const tabTemplate = (tab: Tab): TemplateResult => html`
      <button
        role="tab"
        id=${tab}
        aria-selected=${tab === this.tab}
        tabindex=${tab === this.tab ? 0 : -1}
        @click=${() => this.show(tab)}
      >
        ${tab}${problems[tab] ? html`<span class="badge">${problems[tab]}<span class="visually-hidden"> to look at</span></span>` : ''}
      </button>
    `;
    return html`
      <header>
        <div role="tablist" aria-label="Inspector" @keydown=${this.onTabKey}>${TABS.map(tabTemplate)}</div>
        <div class="actions">
          <button class="button quiet" @click=${() => this.save()}>Save</button>
          <button class="button quiet" @click=${() => this.clear()}>Clear</button>
        </div>
      </header>
      <p role="status">${this.note}</p>
      <div role="tabpanel" aria-labelledby=${this.tab}>
        ${cache(this.tab === 'Events' ? this.events.render() : html`${keyed(this.tab, html`<div class="scroller" tabindex="0">${this.renderTab()}</div>`)}`)}
      </div>
    `;
  }

  private renderTab(): unknown {
    const { log, tab } = this;
    if (tab === 'Timeline') return timelineView(log);
    if (tab === 'Request') return requestView(log);
    if (tab === 'State') return stateView(log, this.agent.state);
    return tab === 'Surfaces'
      ? surfacesView(this.surfaces, this.refusals, log.credentials)
      : this.widgets.render(log.credentials);
  }

  private show(tab: Tab): void {
    this.tab = tab;
    this.note = '';
    if (tab === 'Surfaces') this.inspect.flush();
    this.host.requestUpdate();
  }

  private readonly onTabKey = (event: KeyboardEvent): void => {
    const at = TABS.indexOf(this.tab);
    const next = { ArrowRight: (at + 1) % TABS.length, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    this.show(TABS.at(next)!);
    this.host.renderRoot.querySelector<HTMLElement>(`#${this.tab}`)?.focus();
  };

  private async readSurfaces(): Promise<void> {
    clearTimeout(this.nextLook);
    // A surface draws some time after its event, and its data changes as the user types.
    if (this.looksLeft-- > 0 || this.tab === 'Surfaces')
      this.nextLook = setTimeout(() => this.inspect.request(), INSPECT_MS);
    this.surfaces = await inspectSurfaces(this.agent);
    this.host.requestUpdate();
  }

  /** A fault in a component is in its surface's report already. */
  private readonly onSurfaceError = (event: Event): void => {
    const { componentId, message } = (event as HTMLElementEventMap['a2ui-error']).detail;
    if (componentId || event.composedPath().map(agentOf).find(Boolean) !== this.agent) return;
    this.refusals = [...new Set([message, ...this.refusals])].slice(0, KEPT_REFUSALS);
    this.paint.request();
  };

  private save(): void {
    download('conversation.jsonl', new Blob([recordingOf(this.log)], { type: 'application/jsonl' }));
    const start = this.log.truncated ? ' The buffer was full, so its oldest events are missing.' : '';
    this.note = `Saved. The file has the messages as they were, so read it before you share it. It has no request credentials.${start}`;
    this.host.requestUpdate();
  }

  private clear(): void {
    this.log.clear();
    this.widgets.clear();
    this.failedPatches = 0;
    this.refusals = [];
    this.note = '';
    this.inspect.flush();
  }
}
