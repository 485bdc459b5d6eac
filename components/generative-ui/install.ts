import type { AgentClient } from '../../src/agent/client.js';
import type { Tool } from '../../src/agent/types.js';
import type { Settings } from '../../src/browser/context.js';
import { lazy } from '../../src/lazy.js';
import { lazyView } from '../../src/lazy-view.js';
import { RENDER_UI } from './name.js';
import type { Setup } from './vocabulary.js';

const toolCode = lazy(() => import('./tool.js'));
const viewCode = lazy(() => import('./view.js'));

/** Offers the agent `render_ui`. `subset` gives the `generative-ui` attribute. Returns the undo function. */
export function installGenerativeUi(agent: AgentClient, settings: () => Settings, subset: () => unknown): () => void {
  const setup: Setup = () => ({ catalogs: settings().catalogs, subset: subset() });
  const tool: Tool = {
    name: RENDER_UI,
    handler: async (input, { toolCallId }) => (await toolCode.load()).answer(agent, setup, input, toolCallId),
    followUp: () => (toolCode.value ? toolCode.value.wantsCorrection(agent) : true),
    view: lazyView(
      async () => (await viewCode.load()).callMounter(agent, setup),
      (error) => agent.thread.warn(error),
    ),
  };
  // A tool of this name that the page added itself wins.
  if (agent.tools.get(RENDER_UI)?.description) return () => {};
  const removeTool = agent.addTool(tool);
  const removeHook = agent.addRequestHook(async (input) => {
    if (agent.tools.get(RENDER_UI) === tool) await (await toolCode.load()).describe(input, agent, setup);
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
