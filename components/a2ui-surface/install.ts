import { registered } from '../../src/a2ui/catalog.js';
import type { AgentClient } from '../../src/agent/client.js';
import type { Settings } from '../../src/browser/context.js';
import { emit } from '../../src/browser/events.js';
import { lazy } from '../../src/lazy.js';
import { lazyView } from '../../src/lazy-view.js';
import { A2uiSurface } from './a2ui-surface.js';
import { COPILOTKIT_ACTIVITY, MIDDLEWARE_ACTIVITY, linkOf } from './link.js';

const activityCode = lazy(() => import('./activity.js'));
const advertiseCode = lazy(() => import('./advertise.js'));

const activityView = lazyView(
  async () => (await activityCode.load()).mountActivity,
  ({ code, message }, host) => emit(host, 'a2ui-error', { code, message: (host.textContent = message) }),
);

/** Lets an agent draw A2UI surfaces. Returns the undo function. */
export function installA2ui(agent: AgentClient, host: HTMLElement, settings: () => Settings): () => void {
  const undo = [
    ...[MIDDLEWARE_ACTIVITY, COPILOTKIT_ACTIVITY]
      .filter((type) => !agent.activityViews.get(type))
      .map((type) => agent.addActivityView(type, activityView)),
    // The server answers these calls itself, and the activity shows the outcome.
    ...['render_a2ui', 'log_a2ui_event']
      .filter((name) => agent.toolViews.get(name) === undefined)
      .map((name) => agent.addToolView(name, null)),
    agent.addRequestHook(async (input) => {
      // A target that is still loading its code has not announced itself yet.
      const named = [...host.querySelectorAll('[id], [surface-id]')].filter((each) => each instanceof A2uiSurface);
      await Promise.all(named.map((each) => each.updateComplete));
      const { catalogs } = settings();
      const isOffered = Boolean(catalogs?.length || registered.size || linkOf(agent).targets.size);
      const isInUse = agent.messages.some(
        (each) => each.role === 'activity' && each.activityType === COPILOTKIT_ACTIVITY,
      );
      if (
        isOffered ||
        isInUse ||
        linkOf(agent).inChat.size ||
        agent.tools.get('render_ui') ||
        host.hasAttribute('generative-ui')
      ) {
        await (await advertiseCode.load()).advertise(input, agent, catalogs, isOffered);
      }
    }),
  ];
  return () => undo.forEach((each) => each());
}
