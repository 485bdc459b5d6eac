import type { RunAgentInput } from '@ag-ui/core';
import { KitError } from '../errors.js';
import { equal, isObject } from '../json/values.js';
import type { AgentEvent, Transport } from '../transport/transport.js';
import { type PageChange, readRecording, type RunLine } from './recording.js';

interface Run extends RunLine {
  events: AgentEvent[];
}

const ids = { threadId: 'replay', runId: 'replay' };
const started = (input?: object): object => ({ type: 'RUN_STARTED', ...ids, input });
const finished = { type: 'RUN_FINISHED', ...ids };
const snapshot = (state: unknown): object[] =>
  state === undefined ? [] : [{ type: 'STATE_SNAPSHOT', snapshot: state }];

function pageEvents(change: PageChange): object[] {
  if ('added' in change) return [started({ messages: change.added }), finished];
  if ('state' in change) return [started(), ...snapshot(change.state), finished];
  // A snapshot alone would leave known messages in their old order.
  const discarded = [change.removed ?? [], change.messages.map(({ id }) => id)].flat();
  const discard = { type: 'CUSTOM', name: 'agentic-elements.discard', value: discarded };
  return [started(), discard, { type: 'MESSAGES_SNAPSHOT', messages: change.messages }, finished];
}

/** A run's events, ended as it ended also where the server never said so: stopped, cut off or not reached. */
function wholeRun({ events, failure }: Run, ending: object): object[] {
  // The event that broke the stream would break the rest of the replay too.
  const sound = failure?.code === 'MALFORMED_EVENT' ? events.slice(0, -1) : events;
  const last = sound.findLast(({ type }) => type.startsWith('RUN_'));
  if (last && last.type !== 'RUN_STARTED') return sound;
  return [...(last ? sound : [started()]), failure ? { ...failure, type: 'RUN_ERROR' } : ending];
}

/** A run from the state that its request had. */
function runEvents(step: Run): object[] {
  const [first, ...rest] = wholeRun(step, finished);
  return rest.length ? [first!, ...snapshot(step.run.state), ...rest] : [first!];
}

export function player(text: string): Transport {
  const steps: (Run | PageChange)[] = [];
  for (const line of readRecording(text)) {
    if ('event' in line) (steps.at(-1) as Run).events.push(line.event);
    else steps.push('run' in line ? { ...line, events: [] } : line);
  }
  const runs = steps.filter((step) => 'run' in step);
  const waiting = runs.filter(({ side }) => !side);
  const widgetRequest = ({ forwardedProps }: Partial<RunAgentInput>): unknown =>
    isObject(forwardedProps) && forwardedProps.__proxiedMCPRequest;

  return {
    async *run(input) {
      const asked = widgetRequest(input);
      const next = asked ? runs.find(({ run }) => equal(widgetRequest(run), asked)) : waiting.shift();
      if (!next) throw new KitError('RECORDING_ENDED', 'The recording has no answer to this request.');
      yield wholeRun(next, { ...finished, outcome: { type: 'cancelled' } }) as AgentEvent[];
    },
    async *connect() {
      waiting.length = 0;
      for (const step of steps)
        yield ('run' in step ? (step.side ? [] : runEvents(step)) : pageEvents(step)) as AgentEvent[];
    },
  };
}
