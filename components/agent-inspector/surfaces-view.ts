import { html } from 'lit';
import type { AgentClient } from '../../src/agent/client.js';
import type { A2uiSurface } from '../a2ui-surface/a2ui-surface.js';
import type { Credentials } from './credentials.js';
import { empty, heading, onDemand, problem } from './parts.js';

export type Report = Awaited<ReturnType<A2uiSurface['inspect']>>[number];
type Tree = NonNullable<Report['tree']>;

const SHOWN_SURFACES = 20;
const SHOWN_PROBLEMS = 30;
const SHOWN_CHILDREN = 30;

/** The agent of a chat or a provider. */
export const agentOf = (node: EventTarget): unknown =>
  node instanceof Element && node.localName.includes('-') && Reflect.get(node, 'agent');

/** Surfaces may have any tag, so they are known by their methods. */
const isSurface = (element: Element): element is A2uiSurface => 'inspect' in element && 'process' in element;

/** Collects the surfaces of `agent`, also those in an app's own shadow roots. */
function collect(parent: ParentNode, agent: AgentClient, isOurs: boolean, found: A2uiSurface[]): A2uiSurface[] {
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
    const owner = agentOf(child);
    const ours = owner ? owner === agent : isOurs;
    if (isSurface(child)) {
      if (ours) found.push(child);
    } else {
      collect(child, agent, ours, found);
      // A chat keeps its views outside its shadow root, which holds the whole transcript.
      if (child.shadowRoot && !(owner && 'suggestions' in child)) collect(child.shadowRoot, agent, ours, found);
    }
  }
  return found;
}

/** Asks an agent's latest surfaces about themselves. */
export async function inspectSurfaces(agent: AgentClient): Promise<Report[]> {
  const latest = collect(document, agent, false, []).slice(-SHOWN_SURFACES);
  return (await Promise.all(latest.map(async (each) => each.inspect()))).flat().reverse();
}

function treeTemplate({ id, component, scope, children }: Tree, problems: Report['problems']): unknown {
  const more = children.length - SHOWN_CHILDREN;
  return html`<li>
    ${problems.some(({ componentId }) => componentId === id) ? html`<b class="failed">${component ?? 'Missing'}</b>` : component}
    <span>#${id} ${scope === '/' ? '' : scope}</span>
    ${
      children.length
        ? html`<ul class="tree">
            ${children.slice(0, SHOWN_CHILDREN).map((child) => treeTemplate(child, problems))}${more > 0 ? html`<li><span>and ${more} more</span></li>` : ''}
          </ul>`
        : ''
    }
  </li>`;
}

/** `refusals` explain the messages that never became part of a surface. */
export function surfacesView(reports: Report[], refusals: string[], credentials: Credentials): unknown {
  if (!reports.length && !refusals.length) return empty('No surface yet.');
  const refused = refusals.length
    ? html`<p class="heading">Refused messages</p>
        ${refusals.map((text) => problem(credentials.text(text)))}`
    : '';
  const surfaces = reports.map(
    ({ surfaceId, problems, tree, dataModel }) => html`
      ${heading('Surface', surfaceId)}
      ${problems.slice(0, SHOWN_PROBLEMS).map(({ componentId, message }) => problem(credentials.text(componentId && !message.includes(`"${componentId}"`) ? `#${componentId}: ${message}` : message)))}
      ${
        tree
          ? html`<ul class="tree">
              ${treeTemplate(tree, problems)}
            </ul>`
          : empty('Nothing is drawn until a component with the id "root" arrives.')
      }
      ${onDemand(credentials, html`<span class="type">Data model</span>`, () => dataModel)}
    `,
  );
  return [refused, surfaces];
}
