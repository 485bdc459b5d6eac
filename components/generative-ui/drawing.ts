import type { A2uiAction } from '../../src/a2ui/messages.js';
import { formatPointer } from '../../src/a2ui/pointer.js';
import type { AgentClient } from '../../src/agent/client.js';
import { create } from '../../src/browser/define.js';
import { type JsonObject, equal, isObject } from '../../src/json/values.js';
import { MAX_VALUE_DEPTH } from '../../src/limits.js';
import { A2uiSurface } from '../a2ui-surface/a2ui-surface.js';
import { actionText } from '../a2ui-surface/activity-forms.js';
import { type ArgumentStream, type UiArguments, isAddressable } from './arguments.js';
import { repairComponent } from './repair.js';
import type { Vocabulary } from './vocabulary.js';

/** Components handed over in one task, which keeps the page responsive when a large call arrives at once. */
const BATCH = 120;

/** How much of one call the surface has had. */
interface Progress {
  call: ArgumentStream;
  value: UiArguments;
  count: number;
  dataModel?: JsonObject;
}

/** One surface, drawn from all the calls that name it. It outlives its view, so scrolling away loses no input. */
export class Drawing {
  readonly element = create(A2uiSurface);
  hasRoot = false;
  private progress: Progress[] = [];
  private vocabulary?: Vocabulary;
  /** The data as the model last sent it. */
  private data: JsonObject = {};

  constructor(
    private readonly surfaceId: string,
    agent: AgentClient,
  ) {
    this.element.canCallAgent = false;
    this.element.addEventListener('a2ui-action', ({ detail }) => this.act(agent, detail));
  }

  /** Moves towards what `calls` say, and tells whether it got there. */
  follow(calls: ArgumentStream[], vocabulary: Vocabulary): boolean {
    if (!this.vocabulary || this.progress.some(({ call }, at) => call !== calls[at])) this.reset();
    if (vocabulary !== this.vocabulary) for (const each of this.progress) each.count = 0;
    this.vocabulary = vocabulary;
    let room = BATCH;
    for (const [at, call] of calls.entries()) {
      const { value } = call;
      const progress = (this.progress[at] ??= { call, value, count: 0 });
      if (progress.value !== value) Object.assign(progress, { value, count: 0 });
      if (value.dataModel && value.dataModel !== progress.dataModel && !equal(value.dataModel, progress.dataModel)) {
        for (const [key, next] of Object.entries(value.dataModel)) {
          if (isAddressable(key)) this.write([key], this.data[key], next);
        }
        this.data = { ...this.data, ...value.dataModel };
      }
      progress.dataModel = value.dataModel;
      const batch = value.components.slice(progress.count, progress.count + room);
      if (batch.length) {
        this.draw(batch, vocabulary);
        // Later calls must still have the last word.
        for (const later of this.progress.slice(at + 1)) later.count = 0;
      }
      progress.count += batch.length;
      room -= batch.length;
      if (progress.count < value.components.length) return false;
    }
    return true;
  }

  private reset(): void {
    if (this.vocabulary) this.send('deleteSurface');
    this.send('createSurface');
    this.progress = [];
    this.data = {};
    this.hasRoot = false;
  }

  private draw(batch: unknown[], vocabulary: Vocabulary): void {
    const repaired = batch
      .flatMap((each) => repairComponent(each, vocabulary) ?? [])
      .filter(({ component }) => vocabulary.components.has(component as string));
    const byId = new Map(repaired.map((each) => [each.id, each]));
    this.hasRoot ||= byId.has('root');
    if (byId.size) this.send('updateComponents', { components: [...byId.values()] });
  }

  /** Writes only what the model changed, so that repeating itself does not undo what the user typed. */
  private write(path: string[], before: unknown, next: unknown): void {
    const keys = isObject(before) && isObject(next) ? Object.keys({ ...before, ...next }) : [];
    if (isObject(before) && isObject(next) && path.length < MAX_VALUE_DEPTH && keys.every(isAddressable)) {
      for (const key of keys) this.write([...path, key], before[key], next[key]);
    } else if (!equal(before, next)) this.send('updateDataModel', { path: formatPointer(path), value: next ?? null });
  }

  private send(operation: string, body?: JsonObject): void {
    this.element.process({ version: '1.0', [operation]: { surfaceId: this.surfaceId, ...body } });
  }

  /** A plain user message is the one thing that every agent passes to its model. */
  private act(agent: AgentClient, action: A2uiAction): void {
    // The model now knows the user's input, so what it sends next is meant to replace it.
    this.data = {};
    const text = actionText(action, this.element.controller!.renderer.engine);
    // `shownText` keeps this line from the user.
    const origin = `(action ${JSON.stringify(action.name)} on ${JSON.stringify(action.surfaceId)})`;
    void agent.send(`${text}\n${origin}`, { forwardedProps: { uiAction: action } });
  }
}
