import { html } from 'lit';
import { repeat } from '../../src/browser/tidy-repeat.js';
import { asText, isObject, type JsonObject } from '../../src/json/values.js';
import type { Credentials } from './credentials.js';
import { empty, heading, onDemand, problem } from './parts.js';

const KEPT_WIDGETS = 20;
const KEPT_MESSAGES = 100;
const KEPT_VIOLATIONS = 20;

interface Sent {
  direction: 'in' | 'out';
  message: JsonObject;
}

interface Widget {
  uri?: string;
  policy?: string;
  dropped: { domain: unknown; reason: string }[];
  /** What the browser stopped the widget from loading, explained. */
  blocked: Set<string>;
  messages: Sent[];
}

const LIST_OF_DIRECTIVE: Record<string, string> = {
  connect: 'connectDomains',
  frame: 'frameDomains',
  base: 'baseUriDomains',
  img: 'resourceDomains',
  script: 'resourceDomains',
  style: 'resourceDomains',
  font: 'resourceDomains',
  media: 'resourceDomains',
};

/** The sandbox logs each violation of a widget's policy. */
function explainViolation({ method, params }: JsonObject): string | undefined {
  if (method !== 'notifications/message' || !isObject(params) || params.logger !== 'content-security-policy') return;
  const { blocked, directive } = isObject(params.data) ? params.data : ({} as JsonObject);
  const [target, rule] = [asText(blocked), asText(directive).slice(0, 40)];
  const host = URL.parse(target)?.host && new URL(target).origin;
  const list = LIST_OF_DIRECTIVE[rule.split('-')[0]!];
  const fix =
    host && typeof list === 'string'
      ? `Its resource has to declare that domain in csp.${list}.`
      : 'No declaration allows that.';
  return `The widget tried ${(host || target).slice(0, 300)}, and ${rule} blocked it. ${fix}`;
}

function policyTemplate(policy: string): unknown {
  const hosts = new Set(policy.match(/\w+:\/\/[^\s;]+/g));
  return html`<details>
    <summary>
      <span class="direction">Policy</span><span class="gist">${[...hosts].join(', ') || 'no network access'}</span>
    </summary>
    <pre>${policy.replaceAll('; ', ';\n')}</pre>
  </details>`;
}

/** What the widgets of an agent have reported. */
export class WidgetsView {
  private readonly byOwner = new WeakMap<object, Widget>();
  private widgets: Widget[] = [];

  get problems(): number {
    return this.widgets.reduce((sum, { dropped, blocked }) => sum + dropped.length + blocked.size, 0);
  }

  take(detail: object): void {
    const { widget: owner, message, direction, ...facts } = detail as Partial<Widget & Sent> & { widget: object };
    const widget = Object.assign(
      this.byOwner.get(owner) ?? { dropped: [], blocked: new Set<string>(), messages: [] },
      facts,
    );
    this.byOwner.set(owner, widget);
    if (!this.widgets.includes(widget)) this.widgets = [widget, ...this.widgets].slice(0, KEPT_WIDGETS);
    const violation = direction === 'in' && explainViolation(message!);
    if (violation && widget.blocked.size < KEPT_VIOLATIONS) widget.blocked.add(violation);
    if (message && widget.messages.push({ direction: direction!, message }) > KEPT_MESSAGES) widget.messages.shift();
  }

  clear(): void {
    for (const widget of this.widgets) Object.assign(widget, { blocked: new Set(), messages: [] });
    this.widgets = [];
  }

  render(credentials: Credentials): unknown {
    const messageTemplate = ({ direction, message }: Sent): unknown => {
      const name = asText(message.method) || `${message.error ? 'error' : 'result'} ${asText(message.id)}`;
      return onDemand(
        credentials,
        html`<span class="direction">${direction === 'in' ? 'from' : 'to'} widget</span
          ><span class="gist">${name}</span>`,
        () => message,
      );
    };
    const widgetTemplate = ({ uri, policy, dropped, blocked, messages }: Widget): unknown => html`
      ${heading('Widget', credentials.text(uri ?? 'inline HTML'))}
      ${Array.from(blocked, (text) => problem(credentials.text(text)))}
      ${dropped.map(({ domain, reason }) => problem(credentials.text(`${asText(domain)} was declared, but dropped: ${reason}.`)))}
      ${policy && policyTemplate(credentials.text(policy))} ${repeat(messages, (sent) => sent, messageTemplate)}
    `;
    return this.widgets.length ? repeat(this.widgets, (widget) => widget, widgetTemplate) : empty('No widget yet.');
  }
}
