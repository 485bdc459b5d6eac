import type { Message, RunAgentInput } from '@ag-ui/core';
import type { AgentClient } from '../../src/agent/client.js';
import type { Notice } from '../../src/agent/types.js';
import type { KitError } from '../../src/errors.js';
import type { JsonObject } from '../../src/json/values.js';
import { MAX_INSPECTOR_CHARACTERS, MAX_INSPECTOR_EVENTS } from '../../src/limits.js';
import type { PageChange } from '../../src/replay/recording.js';
import type { AgentEvent } from '../../src/transport/transport.js';
import { Credentials } from './credentials.js';
import { causeOf, unansweredCalls } from './diagnose.js';

/** One event, or all the deltas of one message or call. */
export interface Row {
  run: Run;
  type: string;
  at: number;
  events: (AgentEvent & JsonObject)[];
  characters: number;
  error?: KitError;
  /** The state around a state event. */
  state?: { before: unknown; after?: unknown };
}

export interface Run {
  number: number;
  input: RunAgentInput;
  side?: boolean;
  at: number;
  rows: Row[];
  /** In the order of arrival, which folded rows lose. */
  events: AgentEvent[];
  http?: { method: string; url: string; headers: Record<string, string>; body: unknown };
  end?: Extract<Notice, { type: 'run-end' }> & { at: number };
  /** Why the run failed. */
  error?: KitError;
  /** Set if its first events were missed, or have been let go. */
  partial?: boolean;
}

/** Each request repeats the whole history, so only the latest few bodies are kept. */
export const KEPT_BODIES = 9;
const FOLDED = /_(CONTENT|ARGS|CHUNK)$/;

/** What an agent has done since the inspector was attached, within a bounded buffer. */
export class Log {
  runs: Run[] = [];
  /** The runs, and between them what the page did to the transcript. */
  steps: (Run | PageChange)[] = [];
  readonly credentials = new Credentials();
  /** Whether the oldest events have been let go. */
  truncated = false;
  /** Failed runs, and calls that nothing answered. */
  failures = 0;
  private count = 0;
  private characters = 0;
  private runsSeen = 0;
  private readonly folded = new Map<string, Row>();
  /** Each message as it was last seen. */
  private readonly seen = new Map<string, Message>();
  private lastRow?: Row;

  /** `onChange` gets the row or run that is new or different, or nothing if any may be. */
  constructor(
    readonly agent: AgentClient,
    private readonly onChange: (changed?: Row | Run) => void,
  ) {}

  /** The runs that this page asked for as part of the conversation. */
  get requests(): Run[] {
    return this.runs.filter(({ side, input }) => !side && input.messages);
  }

  take(notice: Notice): void {
    const { lastRow } = this;
    if (notice.type === 'event') this.addEvent(notice.event, notice.runId);
    else if (notice.type === 'run-start') this.addRun(notice.input, notice.side);
    else if (notice.type === 'messages') this.addPageChange(notice.id);
    else if (notice.type === 'state' && lastRow?.state && !('after' in lastRow.state))
      lastRow.state.after = this.agent.state;
    else if (notice.type === 'thread') this.clear();
    else if (notice.type === 'error') this.addError(notice.error, notice.fatal);
    else if (notice.type === 'request') this.addRequest(notice);
    else if (notice.type === 'run-end') {
      const run = this.runOf(notice.runId);
      run.end = { ...notice, at: performance.now() };
      for (const [row, error] of notice.outcome === 'success' ? unansweredCalls(run, this.agent) : []) {
        row.error = error;
        this.failures++;
        this.onChange(row);
      }
      this.folded.clear();
      this.lastRow = undefined;
      this.onChange(run);
    }
  }

  clear(): void {
    this.runs = [];
    this.steps = [];
    this.count = this.characters = this.failures = 0;
    this.truncated = false;
    this.folded.clear();
    this.seen.clear();
    this.lastRow = undefined;
    if (this.agent.messages.length) this.addPageChange();
    this.onChange();
  }

  /** A replay from the server, or a run that began before the inspector, has no start that we saw. */
  private runOf(runId: string): Run {
    const known = this.runs.findLast(({ input }) => input.runId === runId);
    return known ?? this.addRun({ runId, threadId: this.agent.threadId, state: this.agent.state } as RunAgentInput);
  }

  private addRun(input: RunAgentInput, side?: boolean): Run {
    const run = { number: ++this.runsSeen, input, side, at: performance.now(), rows: [], events: [] };
    this.credentials.scan(input.forwardedProps ?? this.agent.options.forwardedProps);
    this.runs.push(run);
    this.steps.push(run);
    this.onChange(run);
    return run;
  }

  private addRequest({ url, method, headers, body }: Extract<Notice, { type: 'request' }>): void {
    const http = {
      method,
      url: this.credentials.url(url, this.agent.threadId),
      headers: this.credentials.headers(headers),
      body,
    };
    const run = this.runs.findLast(({ events, end }) => !events.length && !end);
    if (!run) return;
    const older = this.requests.at(-KEPT_BODIES - 1)?.http;
    if (older) older.body = undefined;
    if (!run.side) run.http = http;
  }

  private addRow(run: Run, type: string): Row {
    const row = { run, type, at: performance.now(), events: [], characters: 0 };
    run.rows.push(row);
    this.count++;
    return row;
  }

  private addEvent(given: AgentEvent, runId: string): void {
    const event = given as Row['events'][number];
    const run = this.runOf(runId);
    const { type, delta } = event;
    const key = FOLDED.test(type) && `${runId} ${type} ${String(event.messageId ?? event.toolCallId)}`;
    const row = (key && this.folded.get(key)) || this.addRow(run, type);
    const characters = typeof delta === 'string' ? delta.length : JSON.stringify(event).length;
    if (key) this.folded.set(key, row);
    // A call may be sent again under the same id.
    if (type === 'TOOL_CALL_END') this.folded.delete(`${runId} TOOL_CALL_ARGS ${String(event.toolCallId)}`);
    if (!run.events.length && !/^RUN_(STARTED|ERROR)$/.test(type) && !run.input.messages) run.partial = true;
    if (type.startsWith('STATE_')) row.state = { before: this.agent.state };
    row.events.push(event);
    row.characters += characters;
    run.events.push(event);
    this.lastRow = row;
    if (row.events.length > 1) this.count++;
    this.characters += characters;
    this.onChange(row);
    this.bound();
  }

  private addError(error: KitError, fatal: boolean): void {
    const run = this.runs.findLast(({ side }) => !side) ?? this.runOf('');
    if (fatal) this.failures++;
    if (fatal && run.end?.outcome === 'error') run.error ??= error;
    const row = causeOf(error, fatal, run) ?? this.addRow(run, error.code);
    row.error = error;
    this.onChange(row);
    this.bound();
  }

  private addPageChange(id?: string): void {
    const { transcript, fold } = this.agent.thread;
    const { seen } = this;
    if (id) {
      const [message, before] = [transcript.get(id), seen.get(id)];
      if (message) seen.set(id, message);
      if (fold || message === before) return;
      if (message && !before) return void this.steps.push({ added: [message] });
    }
    const { messages } = transcript;
    const removed = [...seen.keys()].filter((each) => !transcript.get(each));
    for (const message of messages) seen.set(message.id, message);
    if (fold) return;
    if ('messages' in (this.steps.at(-1) ?? {})) this.steps.pop();
    this.steps.push({ messages, removed });
  }

  /** Frees a fifth of the buffer at once, so that the cost for each event stays constant. */
  private bound(): void {
    if (this.count <= MAX_INSPECTOR_EVENTS && this.characters <= MAX_INSPECTOR_CHARACTERS) return;
    const isFull = (): boolean =>
      this.count > MAX_INSPECTOR_EVENTS * 0.8 || this.characters > MAX_INSPECTOR_CHARACTERS * 0.8;
    for (const run of this.runs) {
      let gone = 0;
      for (; isFull() && gone < run.rows.length; gone++) {
        this.count -= run.rows[gone]!.events.length || 1;
        this.characters -= run.rows[gone]!.characters;
      }
      const dropped = new Set<object>(run.rows.splice(0, gone).flatMap(({ events }) => events));
      run.partial ||= gone > 0;
      if (gone) run.events = run.events.filter((event) => !dropped.has(event));
    }
    this.runs = this.runs.filter(({ rows, end, side, partial }) => rows.length || !(end ?? (side && partial)));
    this.steps = this.steps.slice(Math.max(0, this.steps.indexOf(this.runs[0]!)));
    this.folded.clear();
    this.truncated = true;
    this.onChange();
  }
}
