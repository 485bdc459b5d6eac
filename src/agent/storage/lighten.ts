// The order in which things give way in a store that is full, so that the user's words are the last to go.
import type { Message } from '@ag-ui/core';
import { BULKY_CHARACTERS, SCARCE_CHARACTERS } from '../../limits.js';
import { callsOf } from '../transcript.js';
import type { ThreadChange } from '../types.js';
import { shortMessage, shortPending, shortState, sizeOf } from './stand-in.js';

export interface Kept {
  /** The messages and the state as the store has them. */
  messages: ReadonlyMap<string, Message>;
  state: unknown;
  /** The state that a thread starts with. */
  firstState: unknown;
}

/** Puts a stand-in, or nothing, in place of the message `id`, or else replaces `fields` of the change. */
interface Cut {
  saving: number;
  id?: string;
  standIn?: Message;
  fields?: Partial<ThreadChange>;
}

const isUsers = ({ role }: Message): boolean => role === 'user';

/** Whether a change holds something that the user has sent. */
const hasWords = ({ changed, pending, touched }: ThreadChange): boolean =>
  changed.some(isUsers) || (touched.pending && pending.queue.length > 0);

const savingOf = (whole: unknown, short: unknown): number => sizeOf(whole) - sizeOf(short);

const messageCut = (message: Message, standIn?: Message): Cut => ({
  saving: savingOf(message, standIn),
  id: message.id,
  standIn,
});

function stateCut(change: ThreadChange, earlier: unknown, limit: number): Cut {
  const state = shortState(change.state, earlier, limit);
  return { saving: savingOf(change.state, state), fields: { state } };
}

/** Cuts in what the store does not have yet. */
function newCuts(change: ThreadChange, kept: Kept, limit: number): Cut[] {
  const cuts = change.changed.map((message) => {
    const short = shortMessage(message, limit);
    const known = kept.messages.get(message.id);
    // What is stored of a text that has grown stays. An earlier call may be unfinished, and an earlier prompt outdated.
    const staysKnown = sizeOf(known) > sizeOf(short) && !isUsers(message) && !callsOf(message).length;
    return messageCut(message, staysKnown ? known : short);
  });
  const pending = shortPending(change.pending, limit);
  cuts.push({ saving: savingOf(change.pending, pending), fields: { pending } });
  return change.touched.state ? [...cuts, stateCut(change, kept.state, limit)] : cuts;
}

function withCuts(change: ThreadChange, kept: Kept, cuts: Cut[]): ThreadChange {
  const standIns = new Map(cuts.map(({ id, standIn }) => [id, standIn]));
  const messages = change.messages.flatMap((each) => (standIns.has(each.id) ? (standIns.get(each.id) ?? []) : each));
  const gone = cuts.flatMap(({ id, standIn }) => (id !== undefined && !standIn && kept.messages.has(id) ? id : []));
  const cut = Object.assign({ ...change }, ...cuts.map(({ fields }) => fields)) as ThreadChange;
  const { order, state, pending } = change.touched;
  return {
    ...cut,
    messages,
    changed: messages.filter((message) => message !== kept.messages.get(message.id)),
    removed: [...change.removed, ...gone],
    touched: { order: order || gone.length > 0, state: state || cut.state !== change.state, pending },
  };
}

/** Ever lighter forms of a change, to try in turn. */
export function* lighterForms(whole: ThreadChange, kept: Kept): Generator<ThreadChange, void> {
  let change = whole;

  /** The largest go first, and twice as many at each try, so that the tries are few. */
  function* make(all: Cut[]): Generator<ThreadChange, void> {
    const cuts = all.filter(({ saving }) => saving > 0).sort((a, b) => b.saving - a.saving);
    for (let count = 1; cuts.length; count *= 2) yield (change = withCuts(change, kept, cuts.splice(0, count)));
  }

  yield* make(newCuts(change, kept, BULKY_CHARACTERS));
  yield* make(newCuts(change, kept, SCARCE_CHARACTERS));
  const output = change.changed.filter((message) => !isUsers(message) && !kept.messages.has(message.id));
  // Output that is bulky even now is a flood of small things.
  if (sizeOf(output) > BULKY_CHARACTERS) yield* make(output.map((message) => messageCut(message)));
  // What is stored already is given up for nothing less.
  if (!hasWords(change)) return;
  yield* make([
    ...change.messages.map((message) => messageCut(message, shortMessage(message, SCARCE_CHARACTERS))),
    stateCut(change, kept.firstState, SCARCE_CHARACTERS),
  ]);
}
