import type { Message } from '@ag-ui/core';
import { repeat } from 'lit/directives/repeat.js';
import { toolPropsReader, toolViewOf } from '../../src/agent/tool-props.js';
import { callsOf } from '../../src/agent/transcript.js';
import type { ToolViewProps } from '../../src/agent/types.js';
import type { AgentChat } from './agent-chat.js';
import { allWords } from './further-labels.js';
import { ToolCard } from './tool-card.js';
import { ViewSlot } from './view-slot.js';

interface Call {
  read(): ToolViewProps | undefined;
  slot: ViewSlot<ToolViewProps>;
  card: ToolCard;
}

/** The tool calls of one message. Each shows as the page's view of it, the default card, or nothing. */
export class CallList {
  /** Whether a call can still change without its message changing. */
  unsettled = false;
  private readonly calls = new Map<string, Call>();

  constructor(
    private readonly chat: AgentChat,
    private readonly redraw: () => void,
  ) {}

  render(message: Message): unknown {
    const names = new Map(callsOf(message).map((call) => [call.id, call.function.name]));
    for (const [id, { slot }] of this.calls) {
      if (names.has(id)) continue;
      slot.clear();
      this.calls.delete(id);
    }
    this.unsettled = false;
    const drawn = Array.from(names, ([id, name]) => ({ id, content: this.renderCall(id, name, message.id) })).filter(
      ({ content }) => content,
    );
    return drawn.length
      ? repeat(
          drawn,
          ({ id }) => id,
          ({ content }) => content,
        )
      : undefined;
  }

  release(): void {
    for (const { slot } of this.calls.values()) slot.clear();
  }

  private renderCall(id: string, name: string, messageId: string): unknown {
    const { chat, calls } = this;
    if (!calls.has(id))
      calls.set(id, {
        read: toolPropsReader(chat.client, id, messageId),
        slot: new ViewSlot(chat),
        card: new ToolCard(this.redraw),
      });
    const { read, slot, card } = calls.get(id)!;
    const view = toolViewOf(chat.client, name);
    const props = view === null ? undefined : read();
    this.unsettled ||= !!props && (props.preliminary || !props.state.startsWith('output'));
    if (view && props) return slot.show(view, props);
    slot.clear();
    const { tools, status } = chat.client;
    return (
      props &&
      card.render(props, tools.get(name)?.label || name, allWords(chat), status === 'idle' || status === 'error')
    );
  }
}
