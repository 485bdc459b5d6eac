import { HEADER, type Line } from '../../src/replay/recording.js';
import type { Log, Run } from './log.js';

function linesOf({ input, side, events, error, partial }: Run): Line[] {
  // With neither a request nor events, it only holds warnings.
  if (partial || !(input.messages ?? events.length)) return [];
  const { messages: _history, ...run } = input;
  const failure = error && { code: error.code, message: error.message };
  return [{ run, side, failure, eventCount: events.length }, ...events.map((event) => ({ event }))];
}

/** The conversation as JSON Lines, for `replayTransport`. Messages stay as they were; request credentials go. */
export function recordingOf({ steps, runs, truncated, credentials, agent }: Log): string {
  const lines = steps.flatMap((step) => ('input' in step ? linesOf(step) : [step]));
  // A run that lacks its start cannot be played, so the transcript stands in for it.
  if (truncated || runs.some(({ partial }) => partial)) lines.push({ messages: agent.messages, removed: [] });
  // One more step would hide a failure or an open question.
  if (agent.status === 'idle') lines.push({ state: agent.state });
  return [HEADER, ...lines].map((line) => `${credentials.json(line)}\n`).join('');
}
