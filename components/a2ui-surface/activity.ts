import { css } from 'lit';
import { toText } from '../../src/a2ui/expression.js';
import type { ActivityViewProps } from '../../src/agent/client.js';
import { adopt } from '../../src/browser/adopt.js';
import { create } from '../../src/browser/define.js';
import { LabelsController, fill } from '../../src/browser/labels.js';
import type { MountedView } from '../../src/view.js';
import { A2uiSurface } from './a2ui-surface.js';
import { hideServerRenderCall, operationsOf, returnAction } from './activity-forms.js';
import { activityLabels } from './labels.js';
import { COPILOTKIT_ACTIVITY, linkOf } from './link.js';

const styles = css`
  .progress {
    margin: 0;
    padding: 0.7em 1em;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_surface);
    color: var(--_muted);
    white-space: pre-line;
    overflow-wrap: anywhere;
    animation: a2ui-progress 1s ease-in-out infinite alternate;
  }
  .progress[role='alert'] {
    color: var(--_danger);
    animation: none;
  }
  .progress + .surface {
    margin-top: 0.65em;
  }
  @keyframes a2ui-progress {
    to {
      background: var(--_background);
    }
  }
`;

/** Shows either A2UI activity in the chat, unless its `target` is in the page. */
export function mountActivity(host: HTMLElement, first: ActivityViewProps): MountedView<ActivityViewProps> {
  let props = first;
  /** Content that outlived its run, and so will never finish building. */
  let abandoned: unknown;
  const link = linkOf(props.agent);
  const surface = create(A2uiSurface);
  const labels = new LabelsController(surface, activityLabels, () => surface.inherited.value?.labels);
  const progress = document.createElement('p');
  progress.className = progress.part.value = 'progress';

  function showProgress(): void {
    const { content } = props;
    const failed = content.status === 'failed' || content.status === 'error';
    const building =
      content.status === 'building' || (content.status === 'streaming' && operationsOf(content).length < 2);
    const retrying = content.status === 'retrying';
    if (props.agent.status !== 'running') abandoned = content;
    if (!failed && (content === abandoned || !(building || retrying))) return progress.remove();
    const { surfaceBuilding, surfaceRetrying, surfaceFailed } = labels.refresh();
    progress.role = failed ? 'alert' : 'status';
    progress.textContent = failed
      ? `${surfaceFailed}\n${toText(content.error)}`.trim()
      : fill(retrying ? surfaceRetrying : surfaceBuilding, content);
    const root = surface.shadowRoot!;
    adopt(root, [styles]);
    if (!progress.parentNode) root.prepend(progress);
  }

  function draw(): void {
    const { content } = props;
    surface.hidden = link.targets.has(content.target as string);
    surface.messages = surface.hidden ? [] : [...operationsOf(content)];
  }

  if (props.activityType === COPILOTKIT_ACTIVITY) hideServerRenderCall(props.agent);
  surface.canCallAgent = false;
  surface.addController({ hostUpdated: showProgress });
  surface.addEventListener('a2ui-message', ({ detail }) => {
    returnAction(props.agent, props.activityType, detail, surface.controller!.renderer.engine);
  });
  const unobserve = props.agent.observe(({ type }) => type === 'status' && progress.parentNode && showProgress());
  link.inChat.set(surface, draw);
  draw();
  host.append(surface);
  return {
    update(next) {
      props = next;
      draw();
    },
    destroy() {
      unobserve();
      link.inChat.delete(surface);
      surface.remove();
    },
  };
}
