import type { AgentClient } from '../../src/agent/client.js';
import type { Tool, ToolViewProps } from '../../src/agent/types.js';
import type { Settings } from '../../src/browser/context.js';
import { toKitError } from '../../src/errors.js';
import { lazy } from '../../src/lazy.js';
import { RENDER_UI } from './name.js';
import type { Setup } from './vocabulary.js';

const toolCode = lazy(() => import('./tool.js'));
const viewCode = lazy(() => import('./view.js'));

/** Drawing has no side effect, so a call that a reload left unanswered is answered without asking. */
function resume(props: ToolViewProps): void {
  if (props.interrupted) queueMicrotask(props.approve);
}

/** Offers the agent `render_ui`. `subset` gives the `generative-ui` attribute. Returns the undo function. */
export function installGenerativeUi(agent: AgentClient, settings: () => Settings, subset: () => unknown): () => void {
  const setup: Setup = () => ({ catalogs: settings().catalogs, subset: subset() });
  const tool: Tool = {
    name: RENDER_UI,
    handler: async (input, { toolCallId }) => (await toolCode.load()).answer(agent, setup, input, toolCallId),
    followUp: () => (toolCode.value ? toolCode.value.wantsCorrection(agent) : true),
    view: {
      mount(host, first) {
        let props: ToolViewProps | undefined = first;
        let unmount: (() => void) | undefined;
        resume(first);
        viewCode.load().then(
          ({ mountCall }) => (unmount = props && mountCall(agent, setup, host, props)),
          (error: unknown) => agent.thread.warn(toKitError(error, 'VIEW_FAILED')),
        );
        return {
          update(next) {
            props = next;
            resume(next);
          },
          destroy() {
            props = undefined;
            unmount?.();
          },
        };
      },
    },
  };
  // A tool of this name that the page added itself wins.
  if (agent.tools.get(RENDER_UI)?.description) return () => {};
  const removeTool = agent.addTool(tool);
  const removeHook = agent.addRequestHook(async ({ tools }) => {
    const offered = agent.tools.get(RENDER_UI) === tool && tools?.find(({ name }) => name === RENDER_UI);
    if (offered) Object.assign(offered, await (await toolCode.load()).definitionFor(agent, setup));
  });
  return () => {
    removeTool();
    removeHook();
    // The view stays for the history, and must not hold on to the element that installed it.
    const last = { settings: settings(), subset: subset() };
    settings = () => last.settings;
    subset = () => last.subset;
  };
}
