import { html } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { asText, type JsonObject } from '../../src/json/values.js';
import type { Credentials } from './credentials.js';
import { empty, onDemand, problem } from './parts.js';

const KEPT_WIDGETS = 20;
const KEPT_MESSAGES = 100;

interface Sent {
  direction: 'in' | 'out';
  message: JsonObject;
}

interface Widget {
  uri?: string;
  policy?: string;
  dropped: { domain: unknown; reason: string }[];
  messages: Sent[];
}

/** What the widgets of an agent have reported. */
export class WidgetsView {
  private readonly byOwner = new WeakMap<object, Widget>();
  private widgets: Widget[] = [];

  get problems(): number {
    return this.widgets.reduce((sum, { dropped }) => sum + dropped.length, 0);
  }

  take(detail: object): void {
    const { widget: owner, message, direction, ...facts } = detail as Partial<Widget & Sent> & { widget: object };
    const widget = Object.assign(this.byOwner.get(owner) ?? { dropped: [], messages: [] }, facts);
    this.byOwner.set(owner, widget);
    if (!this.widgets.includes(widget)) this.widgets = [widget, ...this.widgets].slice(0, KEPT_WIDGETS);
    if (message && widget.messages.push({ direction: direction!, message }) > KEPT_MESSAGES) widget.messages.shift();
  }

  clear(): void {
    this.widgets = [];
  }

  render(credentials: Credentials): unknown {
    const messageTemplate = ({ direction, message }: Sent): unknown => {
      const name = asText(message.method) || `${message.error ? 'error' : 'result'} ${asText(message.id)}`;
      return onDemand(
        credentials,
        html`<span class="count">${direction === 'in' ? 'from' : 'to'} widget</span><span class="gist">${name}</span>`,
        () => message,
      );
    };
    const widgetTemplate = ({ uri, policy, dropped, messages }: Widget): unknown => html`
      <p class="heading">Widget ${uri ?? 'from html'}</p>
      ${dropped.map(({ domain, reason }) => problem(`${asText(domain)} is not in the policy: ${reason}`))}
      ${policy && html`<pre>${policy.replaceAll('; ', ';\n')}</pre>`}
      ${repeat(messages, (sent) => sent, messageTemplate)}
    `;
    return this.widgets.length ? repeat(this.widgets, (widget) => widget, widgetTemplate) : empty('No widget yet.');
  }
}
