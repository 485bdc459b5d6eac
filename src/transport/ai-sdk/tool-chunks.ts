import type { Interrupt, ResumeEntry, ToolCall } from '@ag-ui/core';
import { asText, isObject, type JsonObject } from '../../json/values.js';
import { malformed } from '../clean.js';
import type { AnswerWriter } from './answer-writer.js';
import { nativeOf, type Part, pick } from './parts.js';

const CALL_FIELDS = ['dynamic', 'unavailable', 'providerExecuted', 'title', 'toolMetadata'];
const APPROVAL_FIELDS = ['signature', 'descriptor', 'inputSchemaInput', 'isAutomatic', 'requestReason'];
const DECISION_FIELDS = ['providerExecuted', 'callProviderMetadata'];

interface Call {
  toolCallId: string;
  /** Unset for a call of an earlier response. */
  step?: number;
  fields: JsonObject & { approval?: JsonObject; running?: JsonObject[] };
  /** Whether its input is still streaming. */
  open?: boolean;
  answered?: boolean;
  /** Whether a person has yet to decide on its approval. */
  asking?: boolean;
}

/** Translates the `tool-*` chunks of one response. */
export class ToolChunks {
  private readonly calls = new Map<string, Call>();

  /** `earlier` are the calls of the answer that this response extends, and `resume` the decisions on them. */
  constructor(
    private readonly writer: AnswerWriter,
    earlier: readonly ToolCall[],
    resume: readonly ResumeEntry[],
  ) {
    for (const call of earlier) this.calls.set(call.id, { toolCallId: call.id, fields: { ...nativeOf(call).fields } });
    for (const { interruptId, payload } of resume) if (isObject(payload)) this.decide(interruptId, payload);
  }

  /** The approvals that wait for a person. */
  get interrupts(): Interrupt[] {
    return [...this.calls.values()]
      .filter(({ asking, answered }) => asking && !answered)
      .map(({ toolCallId, fields: { approval } }) => ({
        id: asText(approval!.id),
        reason: 'tool_call',
        toolCallId,
        ...(typeof approval!.requestReason === 'string' && { message: approval!.requestReason }),
      }));
  }

  take(chunk: Part): void {
    if (chunk.type === 'tool-approval-response') return this.decide(chunk.approvalId, chunk);
    const call = this.callFor(chunk);
    if (!call) throw malformed(`${chunk.type} came before the start of call "${asText(chunk.toolCallId)}"`);
    const { toolCallId } = call;
    Object.assign(call.fields, pick(chunk, CALL_FIELDS));
    if (chunk.type.startsWith('tool-input') && chunk.providerMetadata) {
      call.fields.callProviderMetadata = chunk.providerMetadata;
    }
    switch (chunk.type) {
      case 'tool-input-delta':
        return this.writer.emit('TOOL_CALL_ARGS', { toolCallId, delta: chunk.inputTextDelta });
      case 'tool-input-available':
        return this.setInput(call, chunk);
      case 'tool-input-error':
        this.setInput(call, chunk);
        return this.answer(call, chunk.errorText, { error: chunk.errorText });
      case 'tool-approval-request': {
        const named = { ...chunk, descriptor: chunk.approvalDescriptor, requestReason: chunk.reason };
        call.fields.approval = { id: chunk.approvalId, ...pick(named, APPROVAL_FIELDS) };
        call.asking = true;
        return this.close(call);
      }
      case 'tool-output-available':
        return this.answer(call, chunk.output ?? null, { preliminary: chunk.preliminary === true }, chunk);
      case 'tool-output-error':
        return this.answer(call, chunk.errorText, { error: chunk.errorText }, chunk);
      case 'tool-output-denied':
        return this.answer(call, call.fields.approval?.reason ?? 'The user denied this call.', { denied: true });
    }
  }

  /** What the model was told of calls that were still running. It goes back with the step that made each call. */
  keepRunning(results: unknown[]): void {
    for (const result of results.filter(isObject)) {
      const call = this.calls.get(asText(result.toolCallId));
      if (!call) continue;
      call.fields.running = [...(call.fields.running ?? []), result];
      this.close(call);
    }
  }

  /** A call whose input never came whole, as at the token limit, must not be run with what there is. */
  failOpen(): void {
    const error = 'The answer ended before this call was complete.';
    for (const call of this.calls.values()) {
      if (!call.open || call.answered) continue;
      this.close(call);
      this.answer(call, error, { error });
    }
  }

  closeAll(): void {
    for (const call of this.calls.values()) if (call.open) this.close(call);
  }

  forgetStep(): void {
    for (const [id, { step }] of this.calls) if (step === this.writer.step) this.calls.delete(id);
  }

  private callFor(chunk: Part): Call | undefined {
    const { writer } = this;
    const toolCallId = asText(chunk.toolCallId);
    const known = this.calls.get(toolCallId);
    // Some models number their calls afresh in each step.
    const isNew = !known || (known.step !== writer.step && (known.answered || known.step === undefined));
    if (!isNew || !/^tool-input-(start|available|error)$/.test(chunk.type)) return known;
    const call = { toolCallId, step: writer.step, fields: {}, open: true };
    const needsOwner = !writer.owner;
    writer.owner ??= writer.begin().id;
    writer.emit('TOOL_CALL_START', { toolCallId, toolCallName: chunk.toolName, parentMessageId: writer.owner });
    if (needsOwner) writer.annotateLast();
    this.calls.set(toolCallId, call);
    return call;
  }

  /** This input is the one that counts, and starting a call again replaces its arguments. */
  private setInput(call: Call, { toolName, input }: Part): void {
    const { toolCallId } = call;
    if (call.open) this.writer.emit('TOOL_CALL_END', { toolCallId });
    this.writer.emit('TOOL_CALL_START', { toolCallId, toolCallName: toolName });
    this.writer.emit('TOOL_CALL_ARGS', { toolCallId, delta: JSON.stringify(input ?? {}) });
    this.close(call);
  }

  private close(call: Call): void {
    const { toolCallId, fields } = call;
    call.open = false;
    const metadata = fields.providerExecuted ? { providerExecuted: true } : {};
    this.writer.emit('TOOL_CALL_END', { toolCallId, metadata }, { fields: { ...fields } });
  }

  private decide(approvalId: unknown, decision: JsonObject): void {
    for (const call of this.calls.values()) {
      if (!call.fields.approval || call.fields.approval.id !== approvalId) continue;
      call.fields.approval = { ...call.fields.approval, ...pick(decision, ['approved', 'reason']) };
      Object.assign(
        call.fields,
        pick({ ...decision, callProviderMetadata: decision.providerMetadata }, DECISION_FIELDS),
      );
      call.asking = false;
      if (decision.type === 'tool-approval-response') this.close(call);
    }
  }

  private answer(call: Call, content: unknown, metadata: JsonObject, chunk: JsonObject = {}): void {
    const { toolCallId, fields } = call;
    call.answered = true;
    this.writer.emit(
      'TOOL_CALL_RESULT',
      { messageId: this.writer.makeId(), toolCallId, content: asText(content), metadata },
      {
        json: typeof content !== 'string',
        fields: pick({ ...fields, resultProviderMetadata: chunk.providerMetadata }, [
          'approval',
          'resultProviderMetadata',
        ]),
      },
    );
  }
}
