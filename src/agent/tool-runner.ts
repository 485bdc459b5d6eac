import { messageOf } from '../errors.js';
import { parseOr } from '../json/values.js';
import { check } from '../schema.js';
import type { Registry } from './registry.js';
import type { Outcome, Thread } from './thread.js';
import type { Tool } from './types.js';

const isGenerator = (value: unknown): value is AsyncGenerator =>
  typeof value === 'object' && !!value && Symbol.asyncIterator in value;

async function inputOf(tool: Tool, text: string): Promise<unknown> {
  const input = parseOr(text.trim() || '{}', undefined);
  if (input === undefined) throw new Error('The arguments are not valid JSON.');
  const checked = tool.parameters ? await check(tool.parameters, input) : { value: input };
  if (checked.problems) throw new Error(`The arguments are not valid. ${checked.problems.join(' ')}`);
  return checked.value;
}

/** Records a page tool's result, and whether a run should carry it to the agent. */
export function finishCall(thread: Thread, tool: Tool | undefined, toolCallId: string, outcome: Outcome): void {
  let failed = 'error' in outcome && !outcome.denied;
  try {
    thread.answer(toolCallId, outcome);
  } catch (error) {
    failed = true;
    thread.answer(toolCallId, { error: `The result cannot be sent as JSON: ${messageOf(error)}` });
  }
  // A failure is worth a run even for a silent tool, since the model may correct it.
  thread.followUp ||= typeof tool?.followUp === 'function' ? tool.followUp() : failed || tool?.followUp !== false;
}

/** Takes a call as far as it can go without a person: to a result, or to a question. Never rejects. */
export async function runCall(
  thread: Thread,
  tools: Registry<Tool>,
  toolCallId: string,
  signal: AbortSignal,
): Promise<void> {
  const { name, arguments: text } = thread.transcript.call(toolCallId)?.function ?? { name: '', arguments: '' };
  const tool = tools.get(name);
  let outcome: Outcome;
  try {
    if (!tool?.handler && !tool?.view) throw new Error(`The page has no tool "${name}".`);
    const input = await inputOf(tool, text);
    const { needsApproval } = tool;
    const asks =
      !thread.approved.has(toolCallId) &&
      (typeof needsApproval === 'function' ? await needsApproval(input) : needsApproval);
    if (signal.aborted) return;
    if (asks || !tool.handler) return thread.setPhase(toolCallId, asks ? 'approval' : 'respond');
    thread.setPhase(toolCallId, 'running');
    // Stored first, so that a reload knows that the side effect may have happened.
    await thread.save?.();
    if (signal.aborted) return;
    let output = await tool.handler(input, { signal, toolCallId });
    if (isGenerator(output)) {
      const generator = output;
      output = undefined;
      for (let step; !step?.done;) {
        step = await generator.next();
        if (signal.aborted) return void (await generator.return(undefined));
        if (step.value !== undefined) output = step.value;
        if (!step.done) thread.answer(toolCallId, { output, preliminary: true });
      }
    }
    outcome = { output };
  } catch (error) {
    outcome = { error: messageOf(error) };
  }
  if (!signal.aborted) finishCall(thread, tool, toolCallId, outcome);
}
