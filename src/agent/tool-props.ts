import type { Message, ToolCall, ToolMessage } from '@ag-ui/core';
import { toKitError } from '../errors.js';
import { partialReader } from '../json/partial.js';
import { isObject, parseOr } from '../json/values.js';
import { nativeOf } from '../transport/ai-sdk/parts.js';
import type { View } from '../view.js';
import type { AgentClient } from './client.js';
import { extension } from './chunks.js';
import { textOf } from './transcript.js';
import type { Outcome, ToolState, ToolViewProps } from './types.js';

const errorOf = (result: ToolMessage | undefined): string =>
  result && !result.metadata?.preliminary
    ? result.error || textOf(result.content)
    : 'The answer ended before this call was complete.';

/** Digits that a number would not keep, as in a long id or "1.10", stay text. */
function outputOf(text: string): unknown {
  const value = parseOr(text, text);
  return typeof value === 'number' && String(value) !== text.trim() ? text : value;
}

/** The page's view for a tool: `null` hides its calls, and nothing means the default card. */
export function toolViewOf(
  { toolViews, pageToolViews }: AgentClient,
  name: string,
): View<ToolViewProps> | null | undefined {
  return [toolViews.get(name), pageToolViews.get(name), toolViews.get('*')].find((view) => view !== undefined);
}

/** Answers an interrupt. A view awaits nothing, so an answer that cannot be sent is reported, and the question stays. */
export function answerFromView(agent: AgentClient, interruptId: string, payload: unknown): void {
  agent.resume(interruptId, payload ?? null).catch((error: unknown) => {
    agent.thread.warn(toKitError(error, 'VIEW_FAILED', "The view's answer cannot be sent as JSON: "));
  });
}

/** Makes a reader of what a view needs to know about one call. `messageId` tells apart calls that reuse an id. */
export function toolPropsReader(
  agent: AgentClient,
  toolCallId: string,
  messageId?: string,
): () => ToolViewProps | undefined {
  const { thread, loop } = agent;
  const readPartial = partialReader();
  const remembered = <T>(read: (text: string) => T): ((text: string) => T) => {
    let last: [string, T] | undefined;
    return (text) => (last?.[0] === text ? last : (last = [text, read(text)]))[1];
  };
  const readInput = remembered((text) => parseOr(text, undefined) ?? readPartial(text));
  const readOutput = remembered(outputOf);
  const asking = (): string | undefined => thread.openInterrupts.find((each) => each.toolCallId === toolCallId)?.id;
  const isOpen = (...phases: string[]): boolean =>
    thread === agent.thread && phases.includes(thread.calls.get(toolCallId) ?? '');

  function answer(outcome: Outcome): void {
    thread.answering = true;
    extension.value!.finishCall(
      thread,
      toolCallId,
      outcome,
      agent.tools.get(thread.transcript.call(toolCallId)?.function.name ?? ''),
    );
    void loop.proceed();
  }

  const actions = {
    send: (content) => agent.send(content),
    respond(output) {
      if (asking()) answerFromView(agent, asking()!, output);
      else if (isOpen('respond')) answer({ output });
    },
    approve() {
      if (asking()) void agent.resume(asking()!, { approved: true });
      if (!isOpen('approval', 'interrupted')) return;
      thread.answering = true;
      thread.approved.add(toolCallId);
      void loop.proceed(toolCallId);
    },
    deny(given) {
      // A view may pass this straight to a click listener.
      const reason = typeof given === 'string' ? given : undefined;
      if (asking()) void agent.resume(asking()!, { approved: false, reason });
      if (!isOpen('approval', 'interrupted', 'respond')) return;
      const error = isOpen('interrupted')
        ? 'Cancelled: the page closed while this ran, so it may or may not have taken effect.'
        : 'The user denied this call.';
      answer({ error: reason ? `${error} ${reason}` : error, denied: true });
    },
  } satisfies Partial<ToolViewProps>;

  function stateOf(owner: Message): ToolState {
    const result = thread.transcript.resultOf(toolCallId, owner);
    if (result?.metadata?.denied) return 'output-denied';
    const wasCut = result?.metadata?.preliminary && thread.status === 'error';
    if (wasCut) return 'output-error';
    if (result) return result.error === undefined ? 'output-available' : 'output-error';
    if (thread.incomplete.has(toolCallId)) return 'output-error';
    if (thread.fold?.openCalls.has(toolCallId)) return 'input-streaming';
    if (asking() || isOpen('approval', 'interrupted')) return 'approval-requested';
    const responded =
      thread.approved.has(toolCallId) || thread.interrupts.some((each) => each.toolCallId === toolCallId);
    return responded && !isOpen('respond') ? 'approval-responded' : 'input-available';
  }

  return () => {
    const owner = messageId ? thread.transcript.get(messageId) : thread.transcript.ownerOf(toolCallId);
    const call: ToolCall | undefined = thread.transcript.call(toolCallId, owner);
    if (!owner || !call) return undefined;
    const result = thread.transcript.resultOf(toolCallId, owner);
    const state = stateOf(owner);
    const input = (state === 'input-streaming' ? readPartial : readInput)(call.function.arguments);
    const output = textOf(result?.content);
    const isText = nativeOf(result).json === false;
    const interrupt = thread.interrupts.find((each) => each.toolCallId === toolCallId);
    return {
      name: call.function.name,
      toolCallId,
      messageId: owner.id,
      state,
      // Nobody should approve an input unseen because it is plain text.
      input: isObject(input) ? input : input == null ? {} : { value: input },
      output: state === 'output-available' ? (isText ? output : readOutput(output)) : undefined,
      error: state === 'output-error' || state === 'output-denied' ? errorOf(result) : undefined,
      preliminary: state === 'output-available' && !!result?.metadata?.preliminary,
      interrupted: isOpen('interrupted') || (!!asking() && interrupt?.metadata?.mayHaveRun === true),
      question: interrupt?.message,
      ...actions,
    };
  };
}
