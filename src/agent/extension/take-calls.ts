import type { Fold } from '../fold.js';
import type { Loop } from '../loop.js';
import type { Thread } from '../thread.js';
import { answerCall, isAnswered } from './answers.js';
import { pairEarlyResults } from './pairing.js';
import { isDenial } from './sent-answers.js';
import { startCall } from './tool-runner.js';

/** AG-UI has no event for a denial, so one is marked on the call's result once the server has had it. */
function markDenials(thread: Thread): void {
  const { transcript } = thread;
  for (const { interruptId } of thread.answers.filter(isDenial)) {
    const toolCallId = thread.interrupts.find(({ id }) => id === interruptId)?.toolCallId;
    if (!toolCallId || !transcript.call(toolCallId)) continue;
    const result = transcript.resultOf(toolCallId);
    if (result) transcript.annotate(result.id, { metadata: { denied: true } });
    else answerCall(thread, toolCallId, { error: 'The user denied this call.', denied: true });
  }
}

/** Starts the calls that a finished run leaves to the page. Those of a `replayed` run may have run before. */
export function takeCalls(
  loop: Loop,
  { finished, interrupts, calls }: Fold,
  signal: AbortSignal,
  replayed: boolean,
): void {
  const { thread, agent } = loop;
  const { outcome } = finished ?? {};
  pairEarlyResults(thread.transcript);
  markDenials(thread);
  if (outcome?.type === 'cancelled') return;
  const listed = outcome?.type === 'success' && outcome.pendingToolCallIds;
  for (const id of Array.isArray(listed) && listed.length ? listed : calls) {
    const call = thread.transcript.call(id);
    if (!call || call.metadata?.providerExecuted || isAnswered(thread, id) || thread.calls.has(id)) continue;
    const tool = agent.tools.get(call.function.name);
    // While the server waits, a call that is not the page's is the server's to finish.
    if (interrupts.some(({ toolCallId }) => toolCallId === id) || (interrupts.length && !tool)) continue;
    if (replayed && !(tool?.view && !tool.handler))
      thread.setPhase(id, tool?.needsApproval ? 'approval' : 'interrupted');
    else startCall(loop, id, signal);
  }
}
