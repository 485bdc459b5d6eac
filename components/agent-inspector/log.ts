import type { RunAgentInput } from '@ag-ui/core';
import type { AgentClient } from '../../src/agent/client.js';
import type { Notice } from '../../src/agent/types.js';
import type { KitError } from '../../src/errors.js';
import { type JsonObject, parseOr } from '../../src/json/values.js';
import { MAX_INSPECTOR_CHARACTERS, MAX_INSPECTOR_EVENTS } from '../../src/limits.js';
import type { PageChange } from '../../src/replay/recording.js';
import type { AgentEvent } from '../../src/transport/transport.js';
import { Credentials } from './credentials.js';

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
}

const FOLDED = /_(CONTENT|ARGS|CHUNK)$/;

/** What an agent has done since the inspector was attached, within a bounded buffer. */
export class Log {
  runs: Run[] = [];
  /** The runs, and between them what the page did to the transcript. */
  steps: (Run | PageChange)[] = [];
  readonly credentials = new Credentials();
  /** Whether the oldest events have been let go. */
  truncated = false;
  private count = 0;
  private characters = 0;
  private runsSeen = 0;
  private readonly folded = new Map<string, Row>();
  private readonly messageIds = new Set<string>();
  private lastRow?: Row;

  /** `onChange` gets the row or run that is new or different, or nothing if any may be. */
  constructor(
    private readonly agent: AgentClient,
    private readonly onChange: (changed?: Row | Run) => void,
  ) {}

  take(notice: Notice): void {
    const { lastRow } = this;
    if (notice.type === 'event') this.addEvent(notice.event, notice.runId);
    else if (notice.type === 'run-start') this.addRun(notice.input, notice.side);
    else if (notice.type === 'messages') this.addPageChange(notice.id);
    else if (notice.type === 'state' && lastRow?.state && !('after' in lastRow.state))
      lastRow.state.after = this.agent.state;
    else if (notice.type === 'thread') this.clear();
    else if (notice.type === 'error') this.addError(notice.error);
    else if (notice.type === 'request') this.addRequest(notice);
    else if (notice.type === 'run-end') {
      const run = this.runOf(notice.runId);
      run.end = { ...notice, at: performance.now() };
      this.folded.clear();
      this.lastRow = undefined;
      this.onChange(run);
    }
  }

  clear(): void {
    this.runs = [];
    this.steps = [];
    this.count = this.characters = 0;
    this.truncated = false;
    this.folded.clear();
    this.messageIds.clear();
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
    this.credentials.scan(input.forwardedProps);
    this.runs.push(run);
    this.steps.push(run);
    this.onChange(run);
    return run;
  }

  private addRequest({ url, method, headers, body }: Extract<Notice, { type: 'request' }>): void {
    const http = { method, url: this.credentials.url(url), headers: this.credentials.headers(headers), body };
    const run = this.runs.findLast(({ events, end }) => !events.length && !end);
    if (!run) return;
    const {
      messages: _messages,
      state: _state,
      tools: _tools,
      ...added
    } = (parseOr(body ?? '{}', {}) ?? {}) as JsonObject;
    this.credentials.scan(added);
    // Each request repeats the whole history, so only the latest few bodies are kept.
    const older = this.runs.at(-10)?.http;
    if (older) older.body = undefined;
    run.http = http;
  }

  private addRow(run: Run, type: string): Row {
    const row = { run, type, at: performance.now(), events: [], characters: 0 };
    run.rows.push(row);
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
    if (type.startsWith('STATE_')) row.state = { before: this.agent.state };
    row.events.push(event);
    row.characters += characters;
    run.events.push(event);
    this.lastRow = row;
    this.count++;
    this.characters += characters;
    this.onChange(row);
    if (this.count > MAX_INSPECTOR_EVENTS || this.characters > MAX_INSPECTOR_CHARACTERS) this.letOldestGo();
  }

  private addError(error: KitError): void {
    const cause = error.code === 'PATCH_FAILED' ? this.lastRow : undefined;
    const row = cause ?? this.addRow(this.runs.at(-1) ?? this.runOf(''), error.code);
    row.error = error;
    this.onChange(row);
  }

  private addPageChange(id?: string): void {
    const { transcript, fold } = this.agent.thread;
    const isNew = !!id && !this.messageIds.has(id);
    if (id) this.messageIds.add(id);
    if (fold && id) return;
    if (isNew) {
      this.steps.push({ added: [transcript.get(id)!] });
      return;
    }
    const { messages } = transcript;
    const removed = [...this.messageIds].filter((each) => !transcript.get(each));
    for (const message of messages) this.messageIds.add(message.id);
    if (fold) return;
    if ('messages' in (this.steps.at(-1) ?? {})) this.steps.pop();
    this.steps.push({ messages, removed });
  }

  /** Frees a fifth of the buffer at once, so that the cost for each event stays constant. */
  private letOldestGo(): void {
    const isFull = (): boolean =>
      this.count > MAX_INSPECTOR_EVENTS * 0.8 || this.characters > MAX_INSPECTOR_CHARACTERS * 0.8;
    for (const run of this.runs) {
      let gone = 0;
      for (; isFull() && gone < run.rows.length; gone++) {
        this.count -= run.rows[gone]!.events.length;
        this.characters -= run.rows[gone]!.characters;
      }
      const dropped = new Set<object>(run.rows.splice(0, gone).flatMap(({ events }) => events));
      if (gone) run.events = run.events.filter((event) => !dropped.has(event));
    }
    this.runs = this.runs.filter(({ rows, end }) => rows.length || !end);
    this.steps = this.steps.slice(Math.max(0, this.steps.indexOf(this.runs[0]!)));
    this.folded.clear();
    this.truncated = true;
    this.onChange();
  }
}
