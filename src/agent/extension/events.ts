import type { Message } from '@ag-ui/core';
import { asText, isObject, newId, parseOr } from '../../json/values.js';
import { malformed, requireStrings, takenByUser } from '../../transport/clean.js';
import { normalizer } from '../../transport/normalize.js';
import type { AgentEvent, EventOf } from '../../transport/transport.js';
import type { Fold } from '../fold.js';
import { attributed, withMetadata } from '../transcript.js';
import { callHandlers, type Handlers } from './call-events.js';
import { reconcile } from './messages-snapshot.js';
import { patched } from './patches.js';
import { originalsKeeper } from './roll-back.js';
import { stateHandlers } from './state-events.js';
import { subagentHandlers } from './subagents.js';
import { updateCall } from './update-call.js';

function takeCustom({ thread: { transcript }, interrupts }: Fold, event: EventOf<'CUSTOM'>): void {
  const value: unknown = event.value;
  requireStrings(event, 'name');
  if (event.name === 'agentic-elements.annotate') {
    transcript.annotate(asText(value), event);
  } else if (event.name === 'agentic-elements.discard' && Array.isArray(value)) {
    const isKept = (message: Message): boolean =>
      !value.includes((message.role === 'tool' ? transcript.callerOf(message) : message)?.id);
    transcript.set(transcript.messages.filter(isKept));
  } else if (event.name === 'on_interrupt') {
    const read = typeof value === 'string' ? parseOr(value, value) : value;
    const message = asText(isObject(read) ? (read.message ?? read.question ?? read) : read);
    interrupts.push({ id: newId(), reason: 'on_interrupt', message, metadata: { value: read, interruptEvent: value } });
  }
}

const handlers: Handlers = {
  ...callHandlers,
  ...stateHandlers,
  ...subagentHandlers,
  RUN_FINISHED(fold, event) {
    if (event.outcome?.type === 'interrupt') {
      fold.interrupts = [event.outcome.interrupts].flat().filter((each) => typeof each?.id === 'string');
    }
    fold.takePlain(event);
  },
  CUSTOM: takeCustom,
  MESSAGES_SNAPSHOT: reconcile,

  ACTIVITY_SNAPSHOT({ thread: { transcript } }, event) {
    const { messageId: id, activityType, content } = event;
    const before = transcript.get(id);
    requireStrings(event, 'messageId', 'activityType');
    if (!isObject(content)) throw malformed('ACTIVITY_SNAPSHOT needs an object in "content"');
    if (before?.role === 'user') throw takenByUser(event);
    if (before && event.replace === false)
      return before.role === 'activity' ? transcript.annotate(id, event) : undefined;
    const kept = before?.role === 'activity' && before;
    transcript.put(withMetadata(attributed({ ...kept, id, role: 'activity', activityType, content }, event), event));
  },
  ACTIVITY_DELTA(fold, event) {
    const { transcript } = fold.thread;
    const message = transcript.get(event.messageId);
    if (message?.role !== 'activity') return;
    const content = patched(fold.thread, `activity "${message.id}"`, message.content, event.patch);
    const activityType = typeof event.activityType === 'string' ? event.activityType : message.activityType;
    transcript.put(withMetadata({ ...message, activityType, content: isObject(content) ? content : {} }, event));
  },

  REASONING_ENCRYPTED_VALUE({ thread: { transcript } }, event) {
    const { entityId, encryptedValue, encryptedValueType } = event as typeof event & { encryptedValueType?: string };
    requireStrings(event, 'encryptedValue');
    const fields = { encryptedValue, ...(encryptedValueType && { encryptedValueType }) };
    const message = transcript.get(entityId);
    if (event.subtype === 'tool-call') updateCall(transcript, entityId, (call) => ({ ...call, ...fields }));
    else if (message && message.role !== 'activity') transcript.put({ ...message, ...fields });
  },

  STEP_STARTED({ steps, thread }, event) {
    requireStrings(event, 'stepName');
    steps.push(event.stepName);
    thread.progress();
  },
  STEP_FINISHED({ steps, thread }, { stepName }) {
    if (steps.includes(stepName)) steps.splice(steps.indexOf(stepName), 1);
    thread.progress();
  },
};

const handlerByType = new Map(Object.entries(handlers) as [string, (fold: Fold, event: AgentEvent) => void][]);

/** The events with which a run may add to a message from before it. */
const CHANGES_MESSAGE = new Set([
  'TEXT_MESSAGE_START',
  'REASONING_MESSAGE_START',
  'ACTIVITY_SNAPSHOT',
  'ACTIVITY_DELTA',
]);

/** Makes a taker of every kind of event. Kinds that it does not know are dropped. */
export function extendFold(fold: Fold): (event: AgentEvent) => void {
  const keepOriginal = originalsKeeper(fold.thread);
  return normalizer((event) => {
    if (CHANGES_MESSAGE.has(event.type)) keepOriginal((event as EventOf<'ACTIVITY_DELTA'>).messageId);
    const handle = handlerByType.get(event.type);
    if (!handle) return fold.takePlain(event);
    if (event.type !== 'CUSTOM') fold.requireLive(event);
    handle(fold, event);
  });
}
