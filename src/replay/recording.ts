import type { Message, RunAgentInput } from '@ag-ui/core';
import { KitError } from '../errors.js';
import { isObject, parseOr } from '../json/values.js';
import type { AgentEvent } from '../transport/transport.js';

export const HEADER = { format: 'agentic-elements/recording', version: 1 };

/** What the page itself did to the transcript between runs: added messages, or left it as `messages`. */
export type PageChange = { added: Message[] } | { messages: Message[]; removed: string[] };

/** One line of a saved conversation, after the header. Events belong to the run line before them. */
export type Line = { run: Partial<RunAgentInput>; side?: boolean } | { event: AgentEvent } | PageChange;

const KINDS: Record<string, (value: unknown) => boolean> = {
  run: isObject,
  event: (event) => isObject(event) && typeof event.type === 'string',
  added: Array.isArray,
  messages: Array.isArray,
};

/** The JSON values of a text with their line numbers. A value may span lines, as after pretty-printing. */
function* valuesOf(text: string): Generator<[value: unknown, line: number]> {
  const lines = text.split(/\r\n?|\n/);
  for (let at = 0; at < lines.length; at++) {
    const first = at;
    if (!lines[at]!.trim()) continue;
    if (lines[at]!.trim() === '{') while (at < lines.length - 1 && lines[at]!.trimEnd() !== '}') at++;
    yield [
      parseOr(
        lines
          .slice(first, at + 1)
          .join('')
          .trim(),
        undefined,
      ),
      first + 1,
    ];
  }
}

export function readRecording(text: string): Line[] {
  const damaged = (line: number, cause: string): KitError =>
    new KitError('RECORDING_DAMAGED', `Line ${line} of the recording ${cause}.`);
  const [[header, headerLine] = [undefined, 1], ...values] = valuesOf(text);
  if (!isObject(header) || header.format !== HEADER.format)
    throw damaged(headerLine, 'is not the header that the inspector writes');
  if (header.version !== HEADER.version)
    throw damaged(headerLine, `names format version ${JSON.stringify(header.version)}, which this release cannot read`);
  let inRun = false;
  return values.map(([value, line]) => {
    if (!isObject(value)) throw damaged(line, 'is not a JSON object');
    if (!Object.entries(KINDS).some(([key, fits]) => fits(value[key])))
      throw damaged(line, 'is no run, event or list of messages');
    if (value.event && !inRun) throw damaged(line, 'is an event outside any run');
    inRun = !!(value.run ?? value.event);
    return value as Line;
  });
}
