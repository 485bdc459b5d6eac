import type { Message } from '@ag-ui/core';
import { newId, plain } from '../json/values.js';
import { extension } from './chunks.js';
import type { Loop } from './loop.js';
import type { Content } from './types.js';

/** Repeats the run that failed, in place of what it had sent. */
export async function retry(loop: Loop, leaveOutLargest: boolean): Promise<void> {
  const { thread } = loop;
  const trimming = leaveOutLargest && (await extension.load());
  // The user may have gone on while that loaded.
  if (thread.status !== 'error' || loop !== loop.agent.loop) return;
  extension.value?.spendAnswers(thread);
  if (thread.run) thread.rollBack();
  if (extension.value?.reopenInterrupts(thread)) return;
  if (trimming) trimming.leaveOutLargest(thread);
  const { run } = thread;
  // A server that began to answer an edit knows the question by its new id.
  if (run?.started && run.redo?.rewindsTo) run.redo = { ...run.redo, rewindsTo: run.after };
  if (run || thread.followUp) await loop.start(run ?? {});
  else loop.reopen();
}

/** Asks the user message at this position again, as it is or with new `content`. Later messages go. */
export async function rerun(loop: Loop, position: number, content?: Content): Promise<void> {
  const { thread } = loop;
  const { messages } = thread.transcript;
  const question = messages[position];
  if (!question) return;
  // A server that keeps the thread would ignore new text under a known id.
  const asked = content ? ({ ...question, id: newId(), content: plain(content) } as Message) : question;
  const isLatest = asked === messages.findLast(({ role }) => role === 'user');
  loop.abort(true);
  const answers = extension.value?.cancellations(thread) ?? [];
  thread.replace([...messages.slice(0, position), asked]);
  thread.answers = answers;
  await loop.start({ redo: { regenerate: !content, rewindsTo: isLatest ? undefined : question.id } });
}
