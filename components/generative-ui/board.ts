import type { Message } from '@ag-ui/core';
import { surfaceIdOf } from '../../src/a2ui/envelope.js';
import type { AgentClient } from '../../src/agent/client.js';
import type { Thread } from '../../src/agent/thread.js';
import type { Notice } from '../../src/agent/types.js';
import { toKitError } from '../../src/errors.js';
import { DRAW_MS, throttle } from '../../src/throttle.js';
import { operationsOf } from '../a2ui-surface/activity-forms.js';
import { COPILOTKIT_ACTIVITY, MIDDLEWARE_ACTIVITY } from '../a2ui-surface/link.js';
import { ArgumentStream } from './arguments.js';
import { Drawing } from './drawing.js';
import { uiCallsOf } from './tool.js';
import { type Setup, vocabularyOf } from './vocabulary.js';

export interface CallAddress {
  messageId: string;
  toolCallId: string;
}

/** What to show in the place of one call. */
export interface Showing {
  surface?: HTMLElement;
  note?: 'building' | 'failed' | 'updated';
}

type Call = CallAddress & { stream: ArgumentStream };

/** The surfaces that an activity draws, which the server has therefore taken over. */
function surfacesIn(message: Message | undefined): string[] | undefined {
  if (message?.role !== 'activity') return undefined;
  const { activityType, content } = message;
  if (activityType !== COPILOTKIT_ACTIVITY && activityType !== MIDDLEWARE_ACTIVITY) return undefined;
  return typeof content.surfaceId === 'string' ? [content.surfaceId] : operationsOf(content).map(surfaceIdOf);
}

/** The surfaces of one thread. It is derived from the transcript alone, so it follows reloads, retries and edits. */
export class Board {
  private readonly thread: Thread;
  private readonly views = new Map<(showing: Showing) => void, CallAddress>();
  private readonly drawings = new Map<string, Drawing>();
  /** By message id, in the transcript's order. */
  private calls = new Map<string, Call[]>();
  private readonly serverSurfaces = new Map<string, string[]>();
  /** How many user messages stand before each message. */
  private readonly turns = new Map<string, number>();
  /** The messages to read again. Nothing means all. */
  private changed?: Set<string>;
  private readonly painter = throttle(() => void this.paint(), DRAW_MS);
  private nextBatch?: ReturnType<typeof setTimeout>;
  private unobserve?: () => void;

  constructor(
    private readonly agent: AgentClient,
    public setup: Setup,
  ) {
    this.thread = agent.thread;
  }

  /** Tells `show` what belongs in a call's place, now and after each change. Returns the undo function. */
  watch(address: CallAddress, show: (showing: Showing) => void): () => void {
    this.views.set(show, address);
    this.unobserve ??= this.agent.observe((notice) => this.hear(notice));
    this.continueSoon();
    return () => {
      this.views.delete(show);
      if (this.views.size) return;
      this.unobserve?.();
      this.unobserve = this.changed = undefined;
      this.painter.cancel();
    };
  }

  /** Draws again, after the catalogs changed. */
  readonly refresh = (): void => this.painter.request();

  private hear(notice: Notice): void {
    if (notice.type === 'status') this.painter.flush();
    if (notice.type !== 'messages') return;
    const message = this.thread.transcript.get(notice.id);
    if (!notice.id) this.changed = undefined;
    else if (uiCallsOf(message).length || message?.role === 'activity') this.changed?.add(notice.id);
    else return;
    this.painter.request();
  }

  private read(): void {
    const { transcript, fold } = this.thread;
    const { changed, calls: before } = this;
    if (!changed) {
      this.calls = new Map();
      this.serverSurfaces.clear();
      this.turns.clear();
      let turn = 0;
      for (const { id, role } of transcript.messages) this.turns.set(id, role === 'user' ? ++turn : turn);
    }
    // A stream that breaks off ends its call without changing the message.
    for (const [id, calls] of before) if (calls.some(({ stream }) => stream.streaming)) changed?.add(id);
    for (const message of changed ? Array.from(changed, (id) => transcript.get(id)) : transcript.messages) {
      if (!message) continue;
      const surfaces = surfacesIn(message);
      if (surfaces) this.serverSurfaces.set(message.id, surfaces);
      const calls = uiCallsOf(message).map(({ id, function: called }) => {
        const known = before.get(message.id)?.find(({ toolCallId }) => toolCallId === id);
        const call = known ?? { messageId: message.id, toolCallId: id, stream: new ArgumentStream(id) };
        call.stream.read(called.arguments, Boolean(fold?.openCalls.has(id)) && transcript.ownerOf(id) === message);
        return call;
      });
      if (calls.length) this.calls.set(message.id, calls);
    }
    this.changed = new Set();
  }

  private async paint(): Promise<void> {
    try {
      const vocabulary = await vocabularyOf(this.setup);
      if (!this.views.size) return;
      this.read();
      const bySurface = Map.groupBy([...this.calls.values()].flat(), ({ stream }) => stream.value.surfaceId);
      for (const [messageId, ids] of this.serverSurfaces) {
        // An activity of another turn only happens to have the same id.
        const isOfItsTurn = (call: Call): boolean => this.turns.get(call.messageId) === this.turns.get(messageId);
        for (const id of ids) if (bySurface.get(id)?.some(isOfItsTurn)) bySurface.delete(id);
      }
      for (const id of this.drawings.keys()) if (!bySurface.has(id)) this.drawings.delete(id);
      for (const [show, { messageId, toolCallId }] of this.views) {
        const call = this.calls.get(messageId)?.find((each) => each.toolCallId === toolCallId);
        const calls = call && bySurface.get(call.stream.value.surfaceId);
        if (!calls || call.stream.value.isForeign) show({});
        else if (call !== calls[0]) show({ note: this.noteForUpdate(call, calls) });
        else {
          const drawing = this.drawingOf(call.stream.value.surfaceId);
          const isDone = drawing.follow(
            calls.map(({ stream }) => stream),
            vocabulary,
          );
          if (!isDone) this.continueSoon();
          const isComing = !isDone || this.thread.status === 'running';
          const isSettled = drawing.hasRoot || this.isMadeUpFor(call);
          show({ surface: drawing.element, note: isSettled ? undefined : isComing ? 'building' : 'failed' });
        }
      }
    } catch (error) {
      this.thread.warn(toKitError(error, 'VIEW_FAILED'));
    }
  }

  private continueSoon(): void {
    clearTimeout(this.nextBatch);
    this.nextBatch = setTimeout(() => void this.paint());
  }

  private drawingOf(surfaceId: string): Drawing {
    if (!this.drawings.has(surfaceId)) this.drawings.set(surfaceId, new Drawing(surfaceId, this.agent));
    return this.drawings.get(surfaceId)!;
  }

  private readonly worked = ({ toolCallId, messageId }: Call): boolean => {
    const { transcript } = this.thread;
    const result = transcript.resultOf(toolCallId, transcript.get(messageId));
    return Boolean(result) && result?.error === undefined;
  };

  /** Whether the model tried again in the same turn, under another id, and succeeded. */
  private isMadeUpFor({ messageId }: Call): boolean {
    const ids = [...this.calls.keys()];
    return ids
      .slice(ids.indexOf(messageId) + 1)
      .some((id) => this.turns.get(id) === this.turns.get(messageId) && this.calls.get(id)!.some(this.worked));
  }

  /** A correction needs no remark. An update does, since its surface is further up. */
  private noteForUpdate(call: Call, calls: Call[]): Showing['note'] {
    return this.worked(call) && calls.slice(0, calls.indexOf(call)).some(this.worked) ? 'updated' : undefined;
  }
}
