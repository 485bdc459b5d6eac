import type { RunAgentInput } from '@ag-ui/core';
import { KitError } from '../errors.js';
import { equal, isObject } from '../json/values.js';
import type { AgentEvent, Transport } from '../transport/transport.js';
import { type PageChange, readRecording } from './recording.js';

interface Run {
  run: Partial<RunAgentInput>;
  side?: boolean;
  events: AgentEvent[];
}

const ids = { threadId: 'replay', runId: 'replay' };
const started = (input?: object): object => ({ type: 'RUN_STARTED', ...ids, input });
const finished = { type: 'RUN_FINISHED', ...ids };

const pageEvents = (change: PageChange): object[] =>
  'added' in change
    ? [started({ messages: change.added }), finished]
    : [
        started(),
        { type: 'CUSTOM', name: 'agentic-elements.discard', value: change.removed },
        { type: 'MESSAGES_SNAPSHOT', messages: change.messages },
        finished,
      ];

/** A run from the state that its request had, closed if it was stopped or cut off. */
function runEvents({ run, events }: Run): object[] {
  const [first, ...rest] = events;
  if (first?.type !== 'RUN_STARTED') return events;
  const isClosed = events.findLast(({ type }) => type.startsWith('RUN_'))?.type !== 'RUN_STARTED';
  return [first, { type: 'STATE_SNAPSHOT', snapshot: run.state as unknown }, ...rest, ...(isClosed ? [] : [finished])];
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
      yield next.events;
    },
    async *connect() {
      waiting.length = 0;
      for (const step of steps)
        yield ('run' in step ? (step.side ? [] : runEvents(step)) : pageEvents(step)) as AgentEvent[];
    },
  };
}
