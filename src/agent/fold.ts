import type { Interrupt, Message, RunFinishedEvent, ToolMessage } from '@ag-ui/core';
import { KitError, messageOf } from '../errors.js';
import { asText, isObject, type JsonObject, newId, parseOr } from '../json/values.js';
import { lazy } from '../lazy.js';
import { cleanMessages, cleanParts, malformed, normalizer } from '../transport/normalize.js';
import type { AgentEvent } from '../transport/transport.js';
import type { SharedState } from './shared-state.js';
import { callsOf, type Transcript } from './transcript.js';
import type { Subagent } from './types.js';

export const patcher = lazy(() => import('../json/patch.js'));

type Event<T> = Extract<AgentEvent, { type: T }>;

export interface FoldTarget {
  transcript: Transcript;
  state: SharedState;
  subagents: Map<string, Subagent>;
  warn(error: KitError): void;
  /** Something changed that is in no message: a step, a subagent, or whether an item is open. */
  progress(messageId?: string): void;
}

const withMetadata = <T extends { metadata?: JsonObject }>(item: T, { metadata }: { metadata?: JsonObject }): T =>
  metadata ? { ...item, metadata: { ...item.metadata, ...metadata } } : item;

/** Applies the events of one stream, which may hold several runs, to a thread. */
export class Fold {
  readonly openMessages = new Set<string>();
  readonly openCalls = new Set<string>();
  /** The calls that the latest run made. */
  readonly calls = new Set<string>();
  readonly steps: string[] = [];
  started = false;
  live = false;
  finished?: Pick<RunFinishedEvent, 'result' | 'usage' | 'outcome'>;
  error?: KitError;
  interrupts: Interrupt[] = [];
  readonly apply = normalizer((event) => this.take(event));

  constructor(private readonly target: FoldTarget) {}

  private take(event: AgentEvent): void {
    const { transcript, state } = this.target;
    if (!this.live && !/^(RUN_STARTED|RUN_ERROR|CUSTOM|RAW)$/.test(event.type))
      throw malformed(`${event.type} came outside a run`);
    switch (event.type) {
      case 'TEXT_MESSAGE_CONTENT':
      case 'REASONING_MESSAGE_CONTENT': {
        if (!this.openMessages.has(event.messageId))
          throw malformed(`${event.type} came before the start of "${event.messageId}"`);
        const message = transcript.get(event.messageId);
        if (!message || typeof message.content === 'object') return;
        return transcript.put(
          withMetadata({ ...message, content: (message.content ?? '') + event.delta } as Message, event),
        );
      }
      case 'TEXT_MESSAGE_START':
      case 'REASONING_MESSAGE_START': {
        const { messageId: id, role = 'assistant', name } = event as Event<'TEXT_MESSAGE_START'>;
        const fields = {
          id,
          role: event.type === 'TEXT_MESSAGE_START' ? role : 'reasoning',
          content: '',
          ...(name && { name }),
        };
        this.openMessages.add(id);
        return transcript.put(withMetadata(transcript.get(id) ?? this.created(fields, event), event));
      }
      case 'TEXT_MESSAGE_END':
      case 'REASONING_MESSAGE_END':
        this.openMessages.delete(event.messageId);
        this.annotate(event.messageId, event);
        return this.target.progress(event.messageId);
      case 'TOOL_CALL_START':
        return this.startCall(event);
      case 'TOOL_CALL_ARGS':
        if (!this.openCalls.has(event.toolCallId))
          throw malformed(`arguments came before the start of call "${event.toolCallId}"`);
        return transcript.updateCall(event.toolCallId, (call) =>
          withMetadata(
            { ...call, function: { ...call.function, arguments: call.function.arguments + event.delta } },
            event,
          ),
        );
      case 'TOOL_CALL_END':
        this.openCalls.delete(event.toolCallId);
        return transcript.updateCall(event.toolCallId, (call) => withMetadata(call, event));
      case 'TOOL_CALL_RESULT': {
        const { messageId: id, toolCallId, content, metadata } = event;
        const marked: unknown = metadata?.['ag-ui:tool-result'];
        const failure: unknown = (isObject(marked) ? marked : metadata?.aiSdk ? metadata : {}).error;
        const fields = {
          id,
          role: 'tool',
          toolCallId,
          content: Array.isArray(content) ? cleanParts(content) : asText(content),
        };
        const result = this.created({ ...fields, ...(failure !== undefined && { error: asText(failure) }) }, event);
        return transcript.putResult(withMetadata(result, event) as ToolMessage);
      }
      case 'REASONING_ENCRYPTED_VALUE': {
        const { entityId, encryptedValue, encryptedValueType } = event as typeof event & {
          encryptedValueType?: string;
        };
        const fields = { encryptedValue, ...(encryptedValueType && { encryptedValueType }) };
        if (event.subtype === 'tool-call') return transcript.updateCall(entityId, (call) => ({ ...call, ...fields }));
        const message = transcript.get(entityId);
        return message && message.role !== 'activity' ? transcript.put({ ...message, ...fields }) : undefined;
      }
      case 'STATE_SNAPSHOT':
        return state.receive(event.snapshot);
      case 'STATE_DELTA':
        return this.patch('the state', state.remote, event.delta, (next) => state.receive(next));
      case 'MESSAGES_SNAPSHOT':
        return this.reconcile(event);
      case 'ACTIVITY_SNAPSHOT': {
        const { messageId: id, activityType, content } = event;
        const before = transcript.get(id);
        if (!isObject(content)) throw malformed('ACTIVITY_SNAPSHOT needs an object in "content"');
        if (before && event.replace === false) return;
        const kept = before?.role === 'activity' && before;
        return transcript.put(
          withMetadata(this.created({ ...kept, id, role: 'activity', activityType, content }, event), event),
        );
      }
      case 'ACTIVITY_DELTA': {
        const message = transcript.get(event.messageId);
        if (message?.role !== 'activity') return;
        return this.patch(`activity "${message.id}"`, message.content, event.patch, (content) =>
          transcript.put(withMetadata({ ...message, content: isObject(content) ? content : {} }, event)),
        );
      }
      case 'CUSTOM':
        return this.takeCustom(event);
      default:
        return this.takeLifecycle(event);
    }
  }

  private takeLifecycle(event: AgentEvent): void {
    const { transcript, subagents } = this.target;
    switch (event.type) {
      case 'RUN_STARTED':
        if (this.live) throw malformed('a run started inside another');
        this.live = this.started = true;
        this.finished = this.error = undefined;
        this.interrupts = [];
        for (const open of [this.calls, this.openCalls, this.openMessages]) open.clear();
        for (const message of cleanMessages(Array.isArray(event.input?.messages) ? event.input.messages : [])) {
          if (transcript.get(message.id)) continue;
          if (message.role === 'tool') transcript.putResult(message);
          else transcript.put(message);
        }
        break;
      case 'RUN_FINISHED':
        this.live = false;
        this.finished = event;
        // Servers often leave items open. Their run has ended well, so they are whole.
        this.openCalls.clear();
        this.openMessages.clear();
        if (event.outcome?.type === 'interrupt') {
          this.interrupts = [event.outcome.interrupts].flat().filter((each) => typeof each?.id === 'string');
        }
        break;
      case 'RUN_ERROR':
        this.live = false;
        this.error = new KitError(event.code ? asText(event.code) : 'RUN_ERROR', event.message);
        break;
      case 'STEP_STARTED':
        this.steps.push(event.stepName);
        break;
      case 'STEP_FINISHED':
        if (this.steps.includes(event.stepName)) this.steps.splice(this.steps.indexOf(event.stepName), 1);
        break;
      case 'SUBAGENT_STARTED':
        subagents.set(event.subagentRunId, { name: event.name, description: event.description, status: 'running' });
        break;
      case 'SUBAGENT_FINISHED':
      case 'SUBAGENT_ERROR': {
        const end =
          event.type === 'SUBAGENT_ERROR'
            ? { status: 'error' as const, error: asText(event.message) }
            : { status: 'done' as const };
        subagents.set(event.subagentRunId, { ...subagents.get(event.subagentRunId), ...end });
        break;
      }
      default:
        return;
    }
    this.target.progress();
  }

  private takeCustom(event: Event<'CUSTOM'>): void {
    const { transcript } = this.target;
    const value: unknown = event.value;
    if (event.name === 'agentic-elements.annotate') this.annotate(asText(value), event);
    if (event.name === 'agentic-elements.discard' && Array.isArray(value)) {
      const isKept = (message: Message): boolean =>
        !value.includes((message.role === 'tool' ? transcript.callerOf(message) : message)?.id);
      transcript.set(transcript.messages.filter(isKept));
    }
    if (event.name !== 'on_interrupt') return;
    const read = typeof value === 'string' ? parseOr(value, value) : value;
    const message = asText(isObject(read) ? (read.message ?? read.question ?? read) : read);
    this.interrupts.push({
      id: newId(),
      reason: 'on_interrupt',
      message,
      metadata: { value: read, interruptEvent: value },
    });
  }

  private created(fields: object, { subagentRunId }: { subagentRunId?: string }): Message {
    return (subagentRunId ? { ...fields, subagentRunId } : fields) as Message;
  }

  private annotate(id: string, event: { metadata?: JsonObject }): void {
    const message = this.target.transcript.get(id);
    if (message && event.metadata) this.target.transcript.put(withMetadata(message, event));
  }

  private startCall(event: Event<'TOOL_CALL_START'>): void {
    const { transcript } = this.target;
    const { toolCallId: id, parentMessageId } = event;
    const owner = transcript.ownerOf(id);
    const isElsewhere = parentMessageId ? parentMessageId !== owner?.id : !this.calls.has(id);
    const isReusedId = isElsewhere && transcript.resultOf(id);
    const called = { name: event.toolCallName, arguments: '' };
    this.calls.add(id);
    this.openCalls.add(id);
    if (owner && !isReusedId)
      return transcript.updateCall(id, (call) => withMetadata({ ...call, function: called }, event));
    let parent = transcript.get(parentMessageId);
    if (parent?.role !== 'assistant') {
      const parentId = (!parent && parentMessageId) || (transcript.get(id) ? newId() : id);
      parent = this.created({ id: parentId, role: 'assistant' }, event);
    }
    const call = withMetadata({ id, type: 'function', function: called } as { metadata?: JsonObject }, event);
    transcript.put({ ...parent, toolCalls: [...callsOf(parent), call] } as Message);
  }

  private patch(what: string, document: unknown, operations: unknown[], keep: (next: unknown) => void): void {
    try {
      keep(patcher.value!.applyPatch(document, operations));
    } catch (cause) {
      this.target.warn(
        new KitError('PATCH_FAILED', `A patch to ${what} was not applied: ${messageOf(cause)}.`, { cause }),
      );
    }
  }

  private reconcile(event: Event<'MESSAGES_SNAPSHOT'>): void {
    const { transcript } = this.target;
    const sent = cleanMessages(event.messages);
    const fresh = new Map(sent.map((message) => [message.id, message]));
    const roles = new Set(sent.map(({ role }) => role));
    const covered = (event.metadata?.['@ag-ui/client'] as JsonObject | undefined)?.authoritativeActivityTypes;
    const survives = (message: Message): boolean => {
      if (message.role === 'activity' && covered !== undefined)
        return Array.isArray(covered) && !covered.includes(message.activityType);
      return (message.role === 'activity' || message.role === 'reasoning') && !roles.has(message.role);
    };
    const kept = transcript.messages.flatMap((message) => fresh.get(message.id) ?? (survives(message) ? message : []));
    transcript.set([...kept, ...sent]);
  }
}
