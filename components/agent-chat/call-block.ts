import { toolPropsReader, toolViewOf } from '../../src/agent/tool-props.js';
import type { ToolViewProps } from '../../src/agent/types.js';
import type { AgentClient } from '../../src/agent/client.js';
import type { AgentChat } from './agent-chat.js';
import { ToolCard } from './tool-card.js';
import { ViewSlot } from './view-slot.js';

/** One tool call in a message: the page's view of it, the default card, or nothing. */
export class CallBlock {
  readonly slot: ViewSlot<ToolViewProps>;
  /** Whether the call can still change without its message changing. */
  unsettled = false;
  private readonly card: ToolCard;
  private readonly read: () => ToolViewProps | undefined;

  constructor(
    private readonly chat: AgentChat,
    private readonly agent: AgentClient,
    ids: { call: string; message: string },
    redraw: () => void,
  ) {
    this.slot = new ViewSlot(chat);
    this.card = new ToolCard(redraw);
    this.read = toolPropsReader(agent, ids.call, ids.message);
  }

  render(name: string): unknown {
    const view = toolViewOf(this.agent, name);
    const props = view === null ? undefined : this.read();
    this.unsettled = !!props && (props.preliminary || !props.state.startsWith('output'));
    if (view && props) return this.slot.show(view, props);
    this.slot.clear();
    return props && this.card.render(props, this.chat.words);
  }
}
