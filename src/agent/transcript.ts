import type { AssistantMessage, Message, ToolCall, ToolMessage } from '@ag-ui/core';
import { asText, type JsonObject, newId } from '../json/values.js';

type Annotated = { metadata?: JsonObject };

export const withMetadata = <T extends Annotated>(item: T, { metadata }: Annotated): T =>
  metadata ? { ...item, metadata: { ...item.metadata, ...metadata } } : item;

/** A new message, marked with the subagent whose event made it. */
export const attributed = (fields: object, { subagentRunId }: { subagentRunId?: string }): Message =>
  (subagentRunId ? { ...fields, subagentRunId: asText(subagentRunId) } : fields) as Message;

/** Whether a message belongs to the one before it. */
const isAttached = (message: Message | undefined): boolean => message?.role === 'tool' || message?.role === 'activity';

export const callsOf = (message: Message | undefined): ToolCall[] =>
  (message?.role === 'assistant' && message.toolCalls) || [];

/** The text of a message, without its attachments. */
export function textOf(content: Message['content']): string {
  if (typeof content === 'string') return content;
  return Array.isArray(content) ? content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n') : '';
}

/** A user's text without the last line that tells the model which action sent it. A server's copy has that line too. */
export const shownText = (content: Message['content']): string => textOf(content).replace(/\n\(action ".*"\)$/, '');

/** Drops repeated ids, and moves each result next to its call. */
function inOrder(messages: readonly Message[]): Message[] {
  const groups: Message[][] = [];
  const groupOfCall = new Map<string, Message[]>();
  for (const message of new Map(messages.map((each) => [each.id, each])).values()) {
    const follows = isAttached(message) ? groups.at(-1) : undefined;
    const group = (message.role === 'tool' && groupOfCall.get(message.toolCallId)) || follows;
    if (group) group.push(message);
    else groups.push([message]);
    for (const call of callsOf(message)) groupOfCall.set(call.id, groups.at(-1)!);
  }
  return groups.flat();
}

/** The messages of a thread. A message object is never changed: a change puts a new one in its place. */
export class Transcript {
  private list: Message[] = [];
  private readonly positions = new Map<string, number>();
  private readonly owners = new Map<string, string>();
  private snapshot?: Message[];

  /** `onChange` gets the id of a message that changed, or nothing when messages came, went or moved. */
  constructor(private readonly onChange: (id?: string, appended?: boolean) => void) {}

  /** Keeps its identity until something changes, and is copied only when read. */
  get messages(): Message[] {
    return (this.snapshot ??= [...this.list]);
  }

  get(id: string | undefined): Message | undefined {
    return this.list[this.positions.get(id!) ?? -1];
  }

  /** The latest message that holds this call. */
  ownerOf(toolCallId: string): AssistantMessage | undefined {
    const owner = this.get(this.owners.get(toolCallId));
    return callsOf(owner).some(({ id }) => id === toolCallId) ? (owner as AssistantMessage) : undefined;
  }

  call(toolCallId: string, owner: Message | undefined = this.ownerOf(toolCallId)): ToolCall | undefined {
    return callsOf(owner).find(({ id }) => id === toolCallId);
  }

  /** Some models reuse call ids, so a result is looked for beside its own call. */
  resultOf(toolCallId: string, owner: Message | undefined = this.ownerOf(toolCallId)): ToolMessage | undefined {
    return this.following(owner).find(
      (next): next is ToolMessage => next.role === 'tool' && next.toolCallId === toolCallId,
    );
  }

  /** The message that holds the call which a tool message answers. */
  callerOf(result: ToolMessage): Message | undefined {
    let at = this.positions.get(result.id) ?? 0;
    while (isAttached(this.list[at])) at--;
    return this.list[at];
  }

  /** Replaces the message with this id, or adds it at the end. */
  put(message: Message): void {
    const known = this.positions.get(message.id);
    const before = this.list[known ?? -1];
    const at = known ?? this.list.length;
    this.list[at] = message;
    if (!before || callsOf(before).length !== callsOf(message).length) this.index(message, at);
    this.changed(message.id, !before);
  }

  annotate(id: string, event: Annotated): void {
    const message = this.get(id);
    if (message && event.metadata) this.put(withMetadata(message, event));
  }

  /** Puts a result beside its call, in place of any earlier one. */
  putResult(result: ToolMessage): void {
    const owner = this.ownerOf(result.toolCallId);
    const earlier = this.resultOf(result.toolCallId, owner);
    // A result under a known id would take the place of another message.
    const holder = this.get(result.id);
    const isTaken = holder && (owner ?? (holder as ToolMessage).toolCallId !== result.toolCallId);
    const id = earlier?.id ?? (isTaken ? newId() : result.id);
    const at = owner ? this.positions.get(owner.id)! + this.following(owner).length + 1 : this.list.length;
    if (this.positions.has(id) || at === this.list.length) return this.put({ ...result, id });
    this.list.splice(at, 0, { ...result, id });
    this.list.slice(at).forEach((message, offset) => this.positions.set(message.id, at + offset));
    this.changed(id);
  }

  set(messages: readonly Message[]): void {
    this.list = inOrder(messages);
    this.positions.clear();
    this.owners.clear();
    this.list.forEach((message, at) => this.index(message, at));
    this.changed();
  }

  private following(owner: Message | undefined): Message[] {
    const start = (this.positions.get(owner?.id as string) ?? this.list.length) + 1;
    let end = start;
    while (isAttached(this.list[end])) end++;
    return this.list.slice(start, end);
  }

  private index(message: Message, at: number): void {
    this.positions.set(message.id, at);
    for (const call of callsOf(message)) this.owners.set(call.id, message.id);
  }

  private changed(id?: string, appended?: boolean): void {
    this.snapshot = undefined;
    this.onChange(id, appended);
  }
}
