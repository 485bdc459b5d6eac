import { asText, isObject, type JsonObject, newId } from '../../json/values.js';
import type { AgentEvent } from '../transport.js';
import type { Native, Part } from './parts.js';

const CALL_FIELDS = ['dynamic', 'providerExecuted', 'title', 'toolMetadata'];

const pick = (source: JsonObject, names: string[]): JsonObject =>
  Object.fromEntries(names.flatMap((name) => (source[name] == null ? [] : [[name, source[name]]])));

interface Call {
  native: Native;
  open: boolean;
  answered?: boolean;
  approvalId?: string;
  approvalReason?: string;
}

/** Turns the chunks of one AI SDK response into the AG-UI events of one run. */
export class ChunkTranslator {
  private readonly events: object[] = [];
  private message: string;
  private messageMetadata: unknown;
  private step: number;
  private stepFields?: JsonObject;
  private stepOpen = false;
  /** The messages made in this step, for `reset-step`. */
  private stepMessages: string[] = [];
  /** The assistant message that the next tool call joins. */
  private owner?: string;
  private last?: { id: string; native: Native };
  private readonly open = new Map<string, { id: string; native: Native }>();
  private readonly calls = new Map<string, Call>();
  ended = false;

  /** `continued` is the last part of the `UIMessage` that this response extends; `known` finds an earlier call. */
  constructor(
    private readonly run: { threadId: string; runId: string },
    continued: Native = {},
    private readonly known: (toolCallId: string) => Native | undefined = () => undefined,
    private readonly makeId: () => string = newId,
  ) {
    this.message = continued.message ?? makeId();
    this.messageMetadata = continued.messageMetadata;
    this.step = continued.step ?? 0;
    this.emit('RUN_STARTED', run);
  }

  translate(chunks: Part[]): AgentEvent[] {
    for (const chunk of chunks) if (!this.ended) this.take(chunk);
    return this.events.splice(0) as AgentEvent[];
  }

  private emit(type: string, fields: object, native?: Native): void {
    this.events.push({
      type,
      ...fields,
      ...(native && { metadata: { ...(fields as JsonObject).metadata!, aiSdk: native } }),
    });
  }

  private begin(fields: JsonObject, id = this.makeId()): { id: string; native: Native } {
    const { message, step, messageMetadata, stepFields } = this;
    this.stepMessages.push(id);
    return (this.last = { id, native: { message, step, messageMetadata, stepFields, fields } });
  }

  private take(chunk: Part): void {
    const { type } = chunk;
    const [, kind, phase] = /^(text|reasoning)-(start|delta|end)$/.exec(type) ?? [];
    if (kind) return this.takeText(kind, phase!, chunk);
    if (type === 'tool-approval-response') return this.takeDecision(chunk);
    if (type.startsWith('tool-')) return this.takeTool(chunk, String(chunk.toolCallId));
    switch (type) {
      case 'start':
        if (typeof chunk.messageId === 'string') this.message = chunk.messageId;
        return this.takeMetadata(chunk.messageMetadata);
      case 'message-metadata':
        return this.takeMetadata(chunk.messageMetadata);
      case 'start-step':
        this.closeStep();
        this.stepOpen = true;
        this.stepMessages = [];
        this.owner = undefined;
        return this.emit('STEP_STARTED', { stepName: String(++this.step) });
      case 'finish-step':
        this.stepFields = pick(chunk, ['runningToolResults', 'lateToolCallIds']);
        if (Object.keys(this.stepFields).length) this.annotateLast({ stepFields: this.stepFields });
        this.stepFields = undefined;
        return this.closeStep();
      case 'reset-step':
        this.closeItems();
        for (const [id, call] of this.calls) if (call.native.step === this.step) this.calls.delete(id);
        this.owner = this.last = undefined;
        return this.emit('CUSTOM', { name: 'agentic-elements.discard', value: this.stepMessages.splice(0) });
      case 'steering-message': {
        const { id } = this.begin(chunk, String(chunk.id));
        const parts = Array.isArray(chunk.parts) ? (chunk.parts as Part[]) : [];
        this.owner = undefined;
        this.emit('TEXT_MESSAGE_START', { messageId: id, role: 'user' }, this.last!.native);
        this.emit('TEXT_MESSAGE_CONTENT', { messageId: id, delta: parts.map(({ text }) => text ?? '').join('') });
        return this.emit('TEXT_MESSAGE_END', { messageId: id });
      }
      case 'error':
        this.ended = true;
        return this.emit('RUN_ERROR', { message: asText(chunk.errorText) });
      case 'abort':
        return this.finish({ type: 'cancelled' });
      case 'finish':
        this.takeMetadata(chunk.messageMetadata);
        return this.finish();
    }
    if (chunk.transient) return this.emit('CUSTOM', { name: type, value: chunk.data });
    if (!/^(data-.+|source-(url|document)|(reasoning-)?file|custom)$/.test(type)) return;
    const { type: activityType, ...content } = chunk;
    const replaces = type.startsWith('data-') && chunk.id != null;
    const { id, native } = this.begin({}, replaces ? `${this.message}:${type}:${asText(chunk.id)}` : undefined);
    this.owner = undefined;
    this.emit('ACTIVITY_SNAPSHOT', { messageId: id, activityType, content }, native);
  }

  private takeMetadata(metadata: unknown): void {
    if (metadata == null) return;
    const before = this.messageMetadata;
    this.messageMetadata = isObject(before) && isObject(metadata) ? { ...before, ...metadata } : metadata;
    this.annotateLast({ messageMetadata: this.messageMetadata });
  }

  /** Such fields come when the message that holds them may be closed already. */
  private annotateLast(change: Native): void {
    if (!this.last) return;
    const native = Object.assign(this.last.native, change);
    this.emit('CUSTOM', { name: 'agentic-elements.annotate', value: this.last.id }, { ...native });
  }

  private takeText(kind: string, phase: string, chunk: Part): void {
    const prefix = kind === 'text' ? 'TEXT_MESSAGE' : 'REASONING_MESSAGE';
    const key = `${prefix} ${asText(chunk.id)}`;
    let item = this.open.get(key);
    if (!item) {
      if (phase === 'end') return;
      this.open.set(key, (item = this.begin({})));
      this.owner = kind === 'text' ? item.id : undefined;
      this.emit(
        `${prefix}_START`,
        { messageId: item.id, role: kind === 'text' ? 'assistant' : kind },
        { ...item.native },
      );
    }
    if (chunk.providerMetadata || chunk.citations) {
      item.native.fields = { ...item.native.fields, ...pick(chunk, ['providerMetadata', 'citations']) };
    }
    if (phase === 'delta') this.emit(`${prefix}_CONTENT`, { messageId: item.id, delta: chunk.delta });
    if (phase !== 'end') return;
    this.open.delete(key);
    this.emit(`${prefix}_END`, { messageId: item.id }, { ...item.native });
  }

  private startCall(chunk: Part, toolCallId: string): Call {
    const parent = this.owner ? undefined : this.begin({});
    const call = { native: { step: this.step, fields: {} }, open: true };
    this.calls.set(toolCallId, call);
    this.owner ??= parent!.id;
    this.emit('TOOL_CALL_START', { toolCallId, toolCallName: chunk.toolName, parentMessageId: this.owner });
    if (parent) this.annotateLast({});
    return call;
  }

  private takeTool(chunk: Part, toolCallId: string): void {
    const announces = /^tool-input-(start|available|error)$/.test(chunk.type);
    const call: Call =
      this.calls.get(toolCallId) ??
      (announces ? this.startCall(chunk, toolCallId) : { native: this.known(toolCallId) ?? {}, open: false });
    this.calls.set(toolCallId, call);
    const update = (fields: JsonObject): void => {
      call.native = { ...call.native, fields: { ...call.native.fields, ...fields } };
    };
    const close = (): void => {
      call.open = false;
      this.emit('TOOL_CALL_END', { toolCallId }, call.native);
    };
    const answer = (content: unknown, metadata: JsonObject): void => {
      call.answered = true;
      const fields = chunk.providerMetadata ? { resultProviderMetadata: chunk.providerMetadata } : undefined;
      const result = { messageId: `${this.message}:${toolCallId}`, toolCallId, content: asText(content), metadata };
      this.emit('TOOL_CALL_RESULT', result, { json: typeof content !== 'string', fields });
    };
    update({
      ...pick(chunk, CALL_FIELDS),
      ...(announces && chunk.providerMetadata ? { callProviderMetadata: chunk.providerMetadata } : {}),
    });

    switch (chunk.type) {
      case 'tool-input-delta':
        return this.emit('TOOL_CALL_ARGS', { toolCallId, delta: chunk.inputTextDelta });
      case 'tool-input-available':
      case 'tool-input-error':
        // This input is the one that counts, and starting a call again replaces its arguments.
        if (call.open) this.emit('TOOL_CALL_END', { toolCallId });
        this.emit('TOOL_CALL_START', { toolCallId, toolCallName: chunk.toolName });
        this.emit('TOOL_CALL_ARGS', { toolCallId, delta: JSON.stringify(chunk.input ?? {}) });
        close();
        if (chunk.type === 'tool-input-error') answer(chunk.errorText, { error: chunk.errorText });
        return;
      case 'tool-approval-request': {
        call.approvalId = String(chunk.approvalId);
        call.approvalReason = typeof chunk.reason === 'string' ? chunk.reason : undefined;
        const { approvalDescriptor: descriptor, reason: requestReason } = chunk;
        const kept = pick({ ...chunk, descriptor, requestReason }, [
          'signature',
          'descriptor',
          'inputSchemaInput',
          'isAutomatic',
          'requestReason',
        ]);
        update({ approval: { id: chunk.approvalId, ...kept } });
        return close();
      }
      case 'tool-output-available':
        return answer(chunk.output ?? null, { preliminary: chunk.preliminary === true });
      case 'tool-output-error':
        return answer(chunk.errorText, { preliminary: false, error: chunk.errorText });
      case 'tool-output-denied':
        return answer('The user denied this call.', { denied: true });
    }
  }

  /** The server decided an approval itself, so nobody need be asked. */
  private takeDecision({ approvalId }: Part): void {
    for (const call of this.calls.values()) if (call.approvalId === approvalId) call.approvalId = undefined;
  }

  private closeItems(): void {
    for (const [key, { id, native }] of this.open) this.emit(`${key.split(' ')[0]}_END`, { messageId: id }, native);
    this.open.clear();
    for (const [toolCallId, call] of this.calls) {
      if (call.open) this.emit('TOOL_CALL_END', { toolCallId }, call.native);
      call.open = false;
    }
  }

  private closeStep(): void {
    if (this.stepOpen) this.emit('STEP_FINISHED', { stepName: String(this.step) });
    this.stepOpen = false;
  }

  private finish(outcome?: object): void {
    this.closeItems();
    this.closeStep();
    this.ended = true;
    const unanswered = [...this.calls].filter(([, call]) => !call.answered);
    const interrupts = unanswered.flatMap(([toolCallId, { approvalId: id, approvalReason: message }]) =>
      id ? { id, reason: 'tool_call', toolCallId, message } : [],
    );
    this.emit('RUN_FINISHED', {
      ...this.run,
      outcome: outcome ?? (interrupts.length ? { type: 'interrupt', interrupts } : undefined),
    });
  }
}
