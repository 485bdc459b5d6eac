import type { Message, RunAgentInput } from '@ag-ui/core';
import { asText, newId } from '../../json/values.js';
import type { AgentEvent } from '../transport.js';
import { AnswerWriter, type Item } from './answer-writer.js';
import { checkChunk } from './check-chunk.js';
import { nativeOf, type Part, pick, textOfParts } from './parts.js';
import { ToolChunks } from './tool-chunks.js';

const ACTIVITY = /^(data-.+|source-(url|document)|(reasoning-)?file|custom)$/;

/** The messages of the answer that the next response extends: none if the user has spoken since. */
function continuedAnswer(transcript: readonly Message[]): Message[] {
  return transcript.slice(transcript.findLastIndex((each) => each.role === 'user' && !nativeOf(each).message) + 1);
}

/** Turns the chunks of one AI SDK response into the AG-UI events of one run. */
export class ChunkTranslator {
  /** Whether `finish` came and nothing has begun since. A route may write on after it, or merge several streams. */
  complete = false;
  private ended = false;
  private finishReason: unknown;
  private readonly run: { threadId: string; runId: string };
  private readonly writer: AnswerWriter;
  private readonly tools: ToolChunks;
  private readonly openTexts = new Map<string, Item & { prefix: string }>();
  /** The message for each data part that has an id. */
  private readonly dataParts = new Map<string, string>();

  constructor(
    { threadId, runId, resume = [] }: Pick<RunAgentInput, 'threadId' | 'runId' | 'resume'>,
    transcript: readonly Message[] = [],
    makeId: () => string = newId,
  ) {
    const earlier = continuedAnswer(transcript);
    const calls = earlier.flatMap((message) => (message.role === 'assistant' && message.toolCalls) || []);
    this.run = { threadId, runId };
    this.writer = new AnswerWriter(nativeOf(earlier.findLast((message) => nativeOf(message).message)), makeId);
    this.tools = new ToolChunks(this.writer, calls, resume);
    for (const message of earlier) {
      const key = message.role === 'activity' && dataKey({ ...message.content, type: message.activityType });
      if (key) this.dataParts.set(key, message.id);
    }
    this.writer.emit('RUN_STARTED', this.run);
  }

  translate(chunks: Part[]): AgentEvent[] {
    for (const chunk of chunks) {
      if (this.ended) break;
      checkChunk(chunk);
      this.take(chunk);
    }
    return this.writer.flush();
  }

  /** The last events of a response that was whole. */
  end(): AgentEvent[] {
    const { interrupts } = this.tools;
    if (this.ended) return this.writer.flush();
    this.tools.failOpen();
    // The SDK's own client does not go on from an answer that the server interrupted.
    if (this.finishReason === 'interrupted') this.finish({ type: 'cancelled' });
    else this.finish(interrupts.length ? { type: 'interrupt', interrupts } : undefined);
    return this.writer.flush();
  }

  private take(chunk: Part): void {
    const { writer } = this;
    const { type } = chunk;
    if (/^start|-start$/.test(type)) this.complete = false;
    const [, kind, phase] = /^(text|reasoning)-(start|delta|end)$/.exec(type) ?? [];
    if (kind) return this.takeText(kind, phase!, chunk);
    if (type.startsWith('tool-')) return this.tools.take(chunk);
    if (ACTIVITY.test(type)) return this.takeActivity(chunk);
    switch (type) {
      case 'start':
        if (typeof chunk.messageId === 'string') writer.message = chunk.messageId;
        return writer.mergeMetadata(chunk.messageMetadata);
      case 'message-metadata':
        return writer.mergeMetadata(chunk.messageMetadata);
      case 'finish':
        this.complete = true;
        this.finishReason = chunk.finishReason;
        return writer.mergeMetadata(chunk.messageMetadata);
      case 'start-step':
        return writer.openStep();
      case 'finish-step':
        if (Array.isArray(chunk.runningToolResults)) this.tools.keepRunning(chunk.runningToolResults);
        if (chunk.lateToolCallIds) writer.annotateLast({ stepFields: pick(chunk, ['lateToolCallIds']) });
        return writer.closeStep();
      case 'reset-step':
        return this.resetStep();
      case 'steering-message':
        return this.takeSteering(chunk);
      case 'error':
        this.ended = true;
        return writer.emit('RUN_ERROR', { message: asText(chunk.errorText) });
      case 'abort':
        return this.finish({ type: 'cancelled' });
    }
  }

  private takeText(kind: string, phase: string, chunk: Part): void {
    const { writer } = this;
    const key = `${kind} ${asText(chunk.id)}`;
    if (phase === 'start') this.closeText(key);
    let item = this.openTexts.get(key);
    if (!item) {
      if (phase === 'end') return;
      const isText = kind === 'text';
      item = { ...writer.begin(), prefix: isText ? 'TEXT_MESSAGE' : 'REASONING_MESSAGE' };
      this.openTexts.set(key, item);
      if (isText) writer.owner = item.id;
      else item.native.fields = pick(chunk, ['id']);
      writer.emit(`${item.prefix}_START`, { messageId: item.id, role: isText ? 'assistant' : kind }, item.native);
    }
    if (chunk.providerMetadata || chunk.citations) {
      item.native.fields = { ...item.native.fields, ...pick(chunk, ['providerMetadata', 'citations']) };
    }
    if (phase === 'delta') writer.emit(`${item.prefix}_CONTENT`, { messageId: item.id, delta: chunk.delta });
    if (phase === 'end') this.closeText(key);
  }

  private closeText(key: string): void {
    const item = this.openTexts.get(key);
    this.openTexts.delete(key);
    if (item) this.writer.emit(`${item.prefix}_END`, { messageId: item.id }, item.native);
  }

  private takeActivity(chunk: Part): void {
    const { writer } = this;
    const { type: activityType, ...content } = chunk;
    if (chunk.transient) return writer.emit('CUSTOM', { name: activityType, value: chunk.data });
    const key = dataKey(chunk);
    const replaced = key && this.dataParts.get(key);
    // A part that is replaced keeps its place, and so its step.
    if (replaced) return writer.emit('ACTIVITY_SNAPSHOT', { messageId: replaced, activityType, content });
    const { id, native } = writer.begin();
    if (key) this.dataParts.set(key, id);
    writer.emit('ACTIVITY_SNAPSHOT', { messageId: id, activityType, content }, native);
  }

  private takeSteering(chunk: Part): void {
    const { writer } = this;
    const { id: messageId, native } = writer.begin(chunk);
    writer.emit('TEXT_MESSAGE_START', { messageId, role: 'user' }, native);
    writer.emit('TEXT_MESSAGE_CONTENT', { messageId, delta: textOfParts(chunk) });
    writer.emit('TEXT_MESSAGE_END', { messageId });
  }

  private resetStep(): void {
    this.closeItems();
    this.tools.forgetStep();
    const discarded = new Set(this.writer.discardStep());
    for (const [key, id] of this.dataParts) if (discarded.has(id)) this.dataParts.delete(key);
  }

  private closeItems(): void {
    for (const key of this.openTexts.keys()) this.closeText(key);
    this.tools.closeAll();
  }

  private finish(outcome?: object): void {
    this.closeItems();
    this.writer.closeStep();
    this.ended = true;
    this.writer.emit('RUN_FINISHED', { ...this.run, ...(outcome && { outcome }) });
  }
}

function dataKey({ type, id }: Part): string | undefined {
  return type.startsWith('data-') && id != null ? JSON.stringify([type, id]) : undefined;
}
