import type { Message } from '@ag-ui/core';
import { equal, type JsonObject } from '../../json/values.js';
import { cleanMessages, malformed } from '../../transport/clean.js';
import type { EventOf } from '../../transport/transport.js';
import type { Fold } from '../fold.js';
import { callsOf } from '../transcript.js';
import { wasWithheld } from './trim-history.js';

/** Known messages are replaced where they are, new ones are added, and the rest go unless the server cannot know them. */
export function reconcile(fold: Fold, event: EventOf<'MESSAGES_SNAPSHOT'>): void {
  if (!Array.isArray(event.messages)) throw malformed('MESSAGES_SNAPSHOT needs an array in "messages"');
  const { thread, calls } = fold;
  const { transcript } = thread;
  // The server's copy of a trimmed message is the poorer one.
  const sent = cleanMessages(event.messages).map(
    (message) => (wasWithheld(thread, message.id) && transcript.get(message.id)) || message,
  );
  const fresh = new Map(sent.map((message) => [message.id, message]));
  // A server may give the user's message an id of its own. It keeps its place before the answer.
  const question = transcript.messages.findLast(({ role }) => role === 'user');
  const renamed = sent.findLast(({ role }) => role === 'user');
  if (question && renamed && !fresh.has(question.id) && !transcript.get(renamed.id)) {
    if (equal(question.content, renamed.content)) fresh.set(question.id, renamed);
  }
  // A snapshot from before the question was stored must not cost it, should the run then fail.
  if (question && !fresh.has(question.id) && !thread.replaying) {
    const asked = transcript.messages.slice(0, transcript.messages.indexOf(question) + 1);
    fold.afterFailure = () => {
      const latest = transcript.messages.findLast(({ role }) => role === 'user');
      if (!latest || asked.some(({ id }) => id === latest.id)) transcript.set([...asked, ...transcript.messages]);
    };
  }
  const roles = new Set(sent.map(({ role }) => role));
  const covered = (event.metadata?.['@ag-ui/client'] as JsonObject | undefined)?.authoritativeActivityTypes;
  const survives = (message: Message): boolean => {
    if (wasWithheld(thread, message.id)) return true;
    if (message.role === 'activity' && covered !== undefined) {
      return Array.isArray(covered) && !covered.includes(message.activityType);
    }
    return (message.role === 'activity' || message.role === 'reasoning') && !roles.has(message.role);
  };
  // A server that does not stream its calls makes them here.
  const answer = sent.slice(sent.findLastIndex(({ role }) => role === 'user') + 1);
  for (const { id } of answer.flatMap(callsOf)) if (!transcript.ownerOf(id)) calls.add(id);
  const kept = transcript.messages.flatMap((message) => fresh.get(message.id) ?? (survives(message) ? message : []));
  transcript.set([...kept, ...sent]);
}
