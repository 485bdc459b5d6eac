import type { Message, RunAgentInput } from '@ag-ui/core';
import { KitError } from '../errors.js';
import { isObject, parseOr } from '../json/values.js';
import { cleanMessages } from '../transport/clean.js';
import type { AgentEvent } from '../transport/transport.js';

export const HEADER = { format: 'agentic-elements/recording', version: 1 };

/** What the page itself did between runs: added messages, left the transcript as `messages`, or set the state. */
export type PageChange = { added: Message[] } | { messages: Message[]; removed: string[] } | { state: unknown };

export interface RunLine {
  run: Partial<RunAgentInput>;
  side?: boolean;
  /** Shows up lines that were lost. A file written by hand may leave it out. */
  eventCount?: number;
  failure?: { code: string; message: string };
}

/** One line of a saved conversation, after the header. Events belong to the run line before them. */
export type Line = RunLine | { event: AgentEvent } | PageChange;

const areMessages = (list: unknown): boolean =>
  Array.isArray(list) &&
  list.every((each) => isObject(each) && typeof each.id === 'string') &&
  cleanMessages(list).length === list.length;

const KINDS: Record<string, (value: unknown) => boolean> = {
  run: isObject,
  event: (event) => isObject(event) && typeof event.type === 'string',
  added: areMessages,
  messages: areMessages,
  state: (state) => state !== undefined,
};

/** How many more brackets a line opens than it closes, outside its strings. */
function depthOf(line: string): number {
  const bare = line.replaceAll(/\\./g, '').replaceAll(/"[^"]*"/g, '');
  return bare.split(/[[{]/).length - bare.split(/[\]}]/).length;
}

/** The JSON values of a text with their places. A value may span lines, as after pretty-printing. */
function* valuesOf(text: string): Generator<[value: unknown, place: string]> {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  for (let at = 0; at < lines.length; at++) {
    const first = at;
    if (!lines[at]) continue;
    let value = parseOr(lines[at]!, undefined);
    if (value === undefined) {
      for (let depth = depthOf(lines[at]!); depth > 0 && at < lines.length - 1;) depth += depthOf(lines[++at]!);
      value = parseOr(lines.slice(first, at + 1).join('\n'), undefined);
    }
    // Some tools gather the lines of a file into one array.
    if (!Array.isArray(value)) yield [value, `Line ${first + 1}`];
    else
      for (const [index, item] of value.entries()) yield [item, `Item ${index + 1} of the array on line ${first + 1}`];
  }
}

export function readRecording(text: string): Line[] {
  const damaged = (place: string, cause: string): KitError =>
    new KitError('RECORDING_DAMAGED', `${place} of the recording ${cause}.`);
  const [[header, headerPlace] = [undefined, 'Line 1'], ...values] = valuesOf(text);
  if (!isObject(header) || header.format !== HEADER.format)
    throw damaged(headerPlace, 'is not the header that the inspector writes');
  if (header.version !== HEADER.version)
    throw damaged(
      headerPlace,
      `names format version ${JSON.stringify(header.version)}, which this release cannot read`,
    );
  let inRun = false;
  const lines = values.map(([value, place]) => {
    if (!isObject(value)) throw damaged(place, 'is not a JSON object');
    const kinds = Object.entries(KINDS).filter(([key]) => key in value);
    if (kinds.length !== 1 || !kinds.every(([key, fits]) => fits(value[key])))
      throw damaged(place, 'is no run, event, state or list of messages');
    if (value.event && !inRun) throw damaged(place, 'is an event outside any run');
    inRun = !!(value.run ?? value.event);
    return value as Line;
  });
  for (const [at, line] of lines.entries()) {
    if (!('run' in line) || line.eventCount === undefined) continue;
    let found = 0;
    while ('event' in (lines[at + 1 + found] ?? {})) found++;
    if (found !== line.eventCount)
      throw damaged(values[at]![1], `starts a run with an eventCount of ${line.eventCount}, but ${found} follow`);
  }
  return lines;
}
