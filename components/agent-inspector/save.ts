import { HEADER, type Line } from '../../src/replay/recording.js';
import type { Log } from './log.js';

/** The conversation as JSON Lines, for `replayTransport`. Messages stay as they were; request credentials go. */
export function recordingOf({ steps, credentials }: Log): string {
  const lines = steps.flatMap((step): Line[] => {
    if (!('input' in step)) return [step];
    const { messages: _history, ...run } = step.input;
    return [{ run, side: step.side }, ...step.events.map((event) => ({ event }))];
  });
  return [HEADER, ...lines].map((line) => `${credentials.json(line)}\n`).join('');
}
