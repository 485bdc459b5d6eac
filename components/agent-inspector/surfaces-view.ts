import { html } from 'lit';
import type { A2uiSurface } from '../a2ui-surface/a2ui-surface.js';
import type { Credentials } from './credentials.js';
import { empty, onDemand, problem } from './parts.js';

export type Report = Awaited<ReturnType<A2uiSurface['inspect']>>[number];
type Tree = NonNullable<Report['tree']>;

const SHOWN_SURFACES = 20;
const SHOWN_CHILDREN = 30;

/** Asks the latest surfaces below `root` about themselves. They may have any tag, so they are known by their method. */
export async function inspectSurfaces(root: ParentNode): Promise<Report[]> {
  const elements = [...root.querySelectorAll('*')].filter(
    (each): each is A2uiSurface => 'inspect' in each && 'process' in each,
  );
  return (await Promise.all(elements.slice(-SHOWN_SURFACES).map(async (each) => each.inspect()))).flat().reverse();
}

function treeTemplate({ id, component, scope, children }: Tree): unknown {
  const more = children.length - SHOWN_CHILDREN;
  return html`<li>
    ${component} <span>#${id} ${scope === '/' ? '' : scope}</span>
    ${
      children.length
        ? html`<ul class="tree">
            ${children.slice(0, SHOWN_CHILDREN).map(treeTemplate)}${more > 0 ? html`<li><span>and ${more} more</span></li>` : ''}
          </ul>`
        : ''
    }
  </li>`;
}

export function surfacesView(reports: Report[], credentials: Credentials): unknown {
  if (!reports.length) return empty('No surface yet.');
  return reports.map(
    ({ surfaceId, problems, tree, dataModel }) => html`
      <p class="heading">Surface ${surfaceId}</p>
      ${problems.map(({ componentId, message }) => problem(credentials.text(componentId && !message.includes(componentId) ? `#${componentId}: ${message}` : message)))}
      ${
        tree
          ? html`<ul class="tree">
              ${treeTemplate(tree)}
            </ul>`
          : empty('Nothing is drawn until a component with the id "root" arrives.')
      }
      ${onDemand(credentials, html`<span class="type">Data model</span>`, () => dataModel)}
    `,
  );
}
