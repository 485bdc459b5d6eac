import type { Message, ToolCall } from '@ag-ui/core';
import type { AgentClient } from '../../src/agent/client.js';
import type { RequestHook } from '../../src/agent/run-input.js';
import { callsOf } from '../../src/agent/transcript.js';
import { KitError } from '../../src/errors.js';
import { lazy } from '../../src/lazy.js';
import { MAX_UI_CORRECTIONS } from '../../src/limits.js';
import type { UiArguments } from './arguments.js';
import { definitionOf } from './definition.js';
import { RENDER_UI } from './name.js';
import { type Setup, type Vocabulary, vocabularyOf } from './vocabulary.js';

type RunInput = Parameters<RequestHook>[0];

const checkCode = lazy(() => Promise.all([import('./arguments.js'), import('./mistakes.js')]));

/** How the turn stood when its latest run started. Runs are counted, since one may hold several calls. */
const runs = new WeakMap<AgentClient, { failures: number; corrections: number; unobserve?: () => void }>();

export const uiCallsOf = (message: Message | undefined): ToolCall[] =>
  callsOf(message).filter((call) => call.function.name === RENDER_UI);

/** CopilotKit's runtime puts its own tool in the place of ours, and takes the components from its envelope. */
function narrowCopilotKitCatalogs({ forwardedProps }: RunInput, { components }: Vocabulary): void {
  type Envelope = { ui?: Record<string, { inlineCatalogs?: { components?: object }[] }> } | undefined;
  const { ui = {} } = (forwardedProps.copilotkit as Envelope) ?? {};
  for (const catalog of Object.values(ui).flatMap((version) => version?.inlineCatalogs ?? [])) {
    const offered = Object.entries(catalog.components ?? {}).filter(([name]) => components.has(name));
    catalog.components = Object.fromEntries(offered);
  }
}

/** Notes how the turn stands as a run starts, and goes on after it if the server refused a call and left it there. */
function followRun(agent: AgentClient): void {
  const failures = failuresOf(agent);
  const before = runs.get(agent) ?? { failures: 0, corrections: 0 };
  before.unobserve?.();
  const unobserve = agent.observe((notice) => {
    if (notice.type !== 'run-end') return;
    unobserve();
    // An AI SDK route answers arguments that are not JSON itself, so the page's handler never hears of them.
    const isLeft = notice.outcome === 'success' && agent.messages.at(-1)?.role === 'tool';
    if (isLeft) agent.thread.followUp ||= wantsCorrection(agent);
  });
  const corrections = failures && before.corrections + Number(failures > before.failures);
  runs.set(agent, { failures, corrections, unobserve });
}

/** Describes the tool in the input of a run that is about to start. */
export async function describe(input: RunInput, agent: AgentClient, setup: Setup): Promise<void> {
  const offered = input.tools?.find(({ name }) => name === RENDER_UI);
  if (!offered) return;
  followRun(agent);
  const vocabulary = await vocabularyOf(setup);
  if (vocabulary.complaint) agent.thread.warn(new KitError('INVALID_SETTING', vocabulary.complaint));
  vocabulary.complaint = undefined;
  Object.assign(offered, definitionOf(vocabulary));
  narrowCopilotKitCatalogs(input, vocabulary);
}

/** The tool's result. It needs only the transcript, so it is the same whether or not anything shows the call. */
export async function answer(agent: AgentClient, setup: Setup, input: unknown, toolCallId: string): Promise<string> {
  const calls = agent.messages.flatMap(uiCallsOf);
  const [vocabulary, [{ readArguments }, { mistakesIn }]] = await Promise.all([vocabularyOf(setup), checkCode.load()]);
  const call = readArguments(input, toolCallId);
  const own = calls.findLastIndex(({ id }) => id === toolCallId);
  const alike = (others: ToolCall[]): UiArguments[] =>
    others
      .map(({ id, function: called }) => readArguments(called.arguments, id))
      .filter(({ surfaceId }) => surfaceId === call.surfaceId);
  const mistakes = mistakesIn(call, alike(calls.slice(0, own)), vocabulary, alike(calls.slice(own + 1)));
  const name = JSON.stringify(call.surfaceId);
  if (!mistakes.length) return `The user now sees surface ${name}.`;
  const advice = `Call ${RENDER_UI} again with the same surfaceId and the corrected components.`;
  throw new Error([`Surface ${name} has mistakes. ${advice}`, ...mistakes].join('\n'));
}

/** The failed calls since the user last spoke. */
function failuresOf({ messages, thread }: AgentClient): number {
  const turn = messages.slice(messages.findLastIndex(({ role }) => role === 'user') + 1);
  const failed = (message: Message): ToolCall[] =>
    uiCallsOf(message).filter(({ id }) => thread.transcript.resultOf(id, message)?.error);
  return turn.flatMap(failed).length;
}

/** Whether a call of the latest run failed, and the model has tries left. */
export function wantsCorrection(agent: AgentClient): boolean {
  const { failures = 0, corrections = 0 } = runs.get(agent) ?? {};
  if (failuresOf(agent) <= failures) return false;
  if (corrections < MAX_UI_CORRECTIONS) return true;
  const message = `The agent's UI still had mistakes after ${MAX_UI_CORRECTIONS} corrections. Its last ${RENDER_UI} result lists them.`;
  agent.thread.warn(new KitError('UI_NOT_CORRECTED', message));
  return false;
}
