import { messageOf } from '../../errors.js';
import { parseOr } from '../../json/values.js';
import { check } from '../../schema.js';
import type { Loop } from '../loop.js';
import type { Outcome, Tool } from '../types.js';
import { answerCall, finishCall } from './answers.js';

type Values = AsyncIterator<unknown> | Iterator<unknown>;

/** The values of a generator or stream. An array is a result, not a series of them. */
function valuesOf(output: unknown): Values | undefined {
  if (typeof output !== 'object' || !output) return undefined;
  if (Symbol.asyncIterator in output) return (output as AsyncIterable<unknown>)[Symbol.asyncIterator]();
  return Symbol.iterator in output && 'next' in output ? (output as Values) : undefined;
}

async function inputOf(tool: Tool, text: string): Promise<unknown> {
  const input = parseOr(text.trim() || '{}', undefined);
  if (input === undefined) throw new Error(`The arguments are not valid JSON: ${text.slice(0, 200)}`);
  const checked = tool.parameters ? await check(tool.parameters, input) : { value: input };
  if (checked.problems) throw new Error(`The arguments are not valid. ${checked.problems.join(' ')}`);
  return checked.value;
}

/** Gives what a generator returns, or else the last value that it yields. */
async function drain(iterator: Values, signal: AbortSignal, onValue: (value: unknown) => void): Promise<unknown> {
  let last: unknown;
  try {
    for (;;) {
      const { done, value } = await iterator.next();
      if (value !== undefined) last = value;
      if (done) return last;
      signal.throwIfAborted();
      onValue(last);
    }
  } finally {
    await iterator.return?.();
  }
}

/** Takes a call as far as it can go without a person: to a result, or to a question. */
async function runCall(loop: Loop, toolCallId: string, signal: AbortSignal): Promise<void> {
  const { thread, agent } = loop;
  const owner = thread.transcript.ownerOf(toolCallId)?.id;
  const { name, arguments: text } = thread.transcript.call(toolCallId)?.function ?? { name: '', arguments: '' };
  const tool = agent.tools.get(name);
  let outcome: Outcome;
  try {
    if (!tool || !(tool.handler ?? tool.view ?? agent.toolViews.get(name) ?? agent.toolViews.get('*'))) {
      throw new Error(`The page has no tool "${name}".`);
    }
    const input = await inputOf(tool, text);
    const { needsApproval } = tool;
    const asks =
      !thread.approved.has(toolCallId) &&
      (typeof needsApproval === 'function' ? await needsApproval(input) : needsApproval);
    signal.throwIfAborted();
    if (asks || !tool.handler) return thread.setPhase(toolCallId, asks ? 'approval' : 'respond');
    // Stored first, so that a reload knows that the side effect may have happened.
    await thread.save?.();
    signal.throwIfAborted();
    const output = await tool.handler(input, { signal, toolCallId });
    const preview = (value: unknown): void => answerCall(thread, toolCallId, { output: value, preliminary: true });
    const values = valuesOf(output);
    outcome = { output: values ? await drain(values, signal, preview) : output };
  } catch (error) {
    if (signal.aborted) return;
    outcome = { error: messageOf(error) || 'The tool failed.' };
  }
  // A stop has answered the call already. A thread that the user has only left still waits for its result.
  if (thread.calls.has(toolCallId) && thread.transcript.ownerOf(toolCallId)?.id === owner) {
    finishCall(thread, toolCallId, outcome, tool);
  }
}

/** Runs a call beside the others of its turn. */
export function startCall(loop: Loop, toolCallId: string, signal: AbortSignal): void {
  // Marked before its input is checked, so that a reload in between does not forget the call.
  loop.thread.setPhase(toolCallId, 'running');
  const work = runCall(loop, toolCallId, signal).finally(() => loop.working.delete(work));
  loop.working.add(work);
}
