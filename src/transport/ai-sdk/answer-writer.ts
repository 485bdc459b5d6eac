import { isObject, type JsonObject } from '../../json/values.js';
import type { AgentEvent } from '../transport.js';
import type { Native } from './parts.js';

/** An AG-UI message that stands for parts of the answer. */
export interface Item {
  id: string;
  native: Native;
}

function merged(base: unknown, change: unknown): unknown {
  if (!isObject(base) || !isObject(change)) return change;
  return {
    ...base,
    ...Object.fromEntries(Object.entries(change).map(([key, value]) => [key, merged(base[key], value)])),
  };
}

/** Collects the events for one AI SDK answer, and marks each message with its place in that answer. */
export class AnswerWriter {
  /** The id of the `UIMessage`. */
  message: string;
  step: number;
  /** The assistant message that the next tool call joins. */
  owner?: string;
  private messageMetadata: unknown;
  private stepOpen = false;
  private readonly items: Item[] = [];
  private readonly events: object[] = [];

  constructor(
    continued: Native,
    readonly makeId: () => string,
  ) {
    this.message = continued.message ?? makeId();
    this.messageMetadata = continued.messageMetadata;
    this.step = continued.step ?? 0;
  }

  emit(type: string, fields: JsonObject, native?: Native): void {
    const metadata = native && { metadata: { ...(fields.metadata as JsonObject), aiSdk: { ...native } } };
    this.events.push({ type, ...fields, ...metadata });
  }

  /** The events since the last call. */
  flush(): AgentEvent[] {
    return this.events.splice(0) as AgentEvent[];
  }

  begin(fields?: JsonObject, id = this.makeId()): Item {
    const { message, step, messageMetadata } = this;
    const item = { id, native: { message, step, messageMetadata, fields } };
    this.items.push(item);
    this.owner = undefined;
    return item;
  }

  /** For fields that come when the message that holds them may be closed already. */
  annotateLast(change: Native = {}): void {
    const last = this.items.at(-1);
    if (!last) return;
    this.emit('CUSTOM', { name: 'agentic-elements.annotate', value: last.id }, Object.assign(last.native, change));
  }

  mergeMetadata(metadata: unknown): void {
    if (metadata == null) return;
    this.messageMetadata = merged(this.messageMetadata, metadata);
    this.annotateLast({ messageMetadata: this.messageMetadata });
  }

  openStep(): void {
    this.closeStep();
    this.stepOpen = true;
    this.owner = undefined;
    this.emit('STEP_STARTED', { stepName: String(++this.step) });
  }

  closeStep(): void {
    if (this.stepOpen) this.emit('STEP_FINISHED', { stepName: String(this.step) });
    this.stepOpen = false;
  }

  /** Takes back the messages of this step, and gives their ids. */
  discardStep(): string[] {
    const start = this.items.findLastIndex(({ native }) => native.step !== this.step) + 1;
    const ids = this.items.splice(start).map(({ id }) => id);
    this.owner = undefined;
    this.emit('CUSTOM', { name: 'agentic-elements.discard', value: ids });
    return ids;
  }
}
