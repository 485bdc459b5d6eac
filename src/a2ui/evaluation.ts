import { KitError, messageOf } from '../errors.js';
import { MAX_FORMATTED_CHARACTERS } from '../limits.js';
import type { FunctionContext, FunctionDefinition } from './catalog.js';
import { type Watched, type Watcher, copyOf } from './data-model.js';
import { Binding, Call, mapEntries, toText } from './expression.js';
import { jsonSchemaOf } from './lookup.js';
import { type JsonObject, isObject } from './messages.js';
import { type Path, checkDepth, formatPointer } from './pointer.js';
import type { Surface } from './surface.js';
import { type Term, parseTemplate } from './template.js';

/** The data that a component reads: the root, or one item of a template. */
export interface Scope {
  path: Path;
  index?: number;
  /** The scope of the template that this is a row of. */
  outer?: Scope;
}

export const ROOT_SCOPE: Scope = { path: [] };

/** The answer to a call that takes time. */
interface Answer {
  pending?: Promise<void>;
  value?: unknown;
  error?: unknown;
}

const refuse = (why: string): never => {
  throw new KitError('EXPRESSION_ERROR', why);
};

const fromTerm = (term: Term, catalogId?: string): unknown => {
  if (typeof term !== 'object') return term;
  if ('path' in term) return new Binding(term.path);
  const args = mapEntries(term.args, (arg, name) => [name, fromTerm(arg as Term, catalogId)]);
  return new Call(term.call, args, catalogId);
};

/** Evaluates values in one scope. With `onChange`, it watches what it reads. */
export class Evaluation implements Watcher {
  watched: Watched[] = [];
  /** How many calls in this pass are still waiting. */
  waiting = 0;
  /** The paths that held nothing in this pass. */
  unresolved?: string[];
  private answers?: Map<string | Call, Answer>;
  private earlierAnswers?: Map<string | Call, Answer>;
  private templates?: Map<Call, unknown[]>;
  private firstRead?: Map<string, unknown>;
  private templateDepth = 0;

  constructor(
    readonly surface: Surface,
    readonly scope: Scope,
    private readonly caller: 'binding' | 'action' | 'view' | 'agent',
    private onChange?: () => void,
  ) {}

  invalidate(): void {
    this.onChange?.();
  }

  /** Starts a pass. Answers that the pass does not ask for again are then stale. */
  restart(): void {
    if (this.watched.length) this.surface.data.unwatch(this);
    this.earlierAnswers = this.answers;
    this.answers = this.unresolved = undefined;
    this.waiting = 0;
  }

  dispose(): void {
    this.restart();
    this.onChange = undefined;
  }

  read(binding: Binding): unknown {
    const path = binding.pathIn(this.scope.path);
    const value = this.surface.data.read(path, this.onChange && this);
    if (value === undefined) (this.unresolved ??= []).push(formatPointer(path));
    return value;
  }

  evaluate(value: unknown, isDrawn = true): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if (value instanceof Binding) {
      const data = this.read(value);
      this.surface.reuse.count(data, isDrawn);
      return this.caller === 'binding' ? copyOf(data) : this.asFirstRead(value, data);
    }
    if (value instanceof Call) return this.call(value);
    if (Array.isArray(value)) return value.map((item) => this.evaluate(item, isDrawn));
    return mapEntries(value, (item, key) => [key, this.evaluate(item, isDrawn)]);
  }

  /** Evaluates once every call has its answer. Without such calls, `use` runs at once, within the user's gesture. */
  settle(value: unknown, use: (result: unknown) => void): void | Promise<void> {
    this.restart();
    const result = this.evaluate(value, false);
    if (!this.waiting) return use(result);
    const pending = [...this.answers!.values()].flatMap((answer) => answer.pending ?? []);
    return Promise.all(pending).then(() => this.settle(value, use));
  }

  /** Refuses a value that holds a call which this caller may not make, before any call runs. */
  checkCalls(value: unknown): void {
    if (value instanceof Call) {
      const isTemplate = value.name === 'formatString' && typeof value.args.value === 'string';
      if (isTemplate) this.checkCalls(this.partsOf(value.args.value, value));
      else if (value.name !== 'formatString') this.definitionOf(value);
      this.checkCalls(value.args);
    } else if (typeof value === 'object' && value && !(value instanceof Binding)) {
      Object.values(value).forEach((item) => this.checkCalls(item));
    }
  }

  /** An action goes on with the data that it began with, which is what the user saw. */
  private asFirstRead(binding: Binding, data: unknown): unknown {
    const pointer = formatPointer(binding.pathIn(this.scope.path));
    if (!(this.firstRead ??= new Map()).has(pointer)) this.firstRead.set(pointer, copyOf(data));
    return this.firstRead.get(pointer);
  }

  private definitionOf({ name, args, catalogId }: Call): FunctionDefinition | undefined {
    const { surface, caller } = this;
    const definition = surface.engine.catalogs.functionNamed(catalogId ?? surface.catalogId, name);
    if (!definition) {
      const mayAskAgent = surface.dialect.protocol === '1.0' && caller !== 'agent' && !this.templateDepth;
      return mayAskAgent && surface.engine.host.canCallAgent() ? undefined : refuse(`There is no function "${name}".`);
    }
    const { allowedCallers = 'rendererOnly', requiresUserActivation } = definition;
    if (allowedCallers === (caller === 'agent' ? 'rendererOnly' : 'agentOnly')) {
      refuse(`The function "${name}" is ${allowedCallers}.`);
    }
    if (requiresUserActivation && caller !== 'action') refuse(`Only a user's action may call "${name}".`);
    const { properties, required } = jsonSchemaOf(definition.parameters);
    const unknown = properties && Object.keys(args).find((key) => !Object.hasOwn(properties, key));
    if (unknown) refuse(`"${name}" has no argument "${unknown}".`);
    const missing = required?.find((key) => !(key in args));
    if (missing) refuse(`"${name}" needs the argument "${missing}".`);
    return definition;
  }

  private call(call: Call): unknown {
    const { name } = call;
    const { surface } = this;
    const waitingBefore = this.waiting;
    const args = this.evaluate(call.args, false) as JsonObject;
    if (this.waiting > waitingBefore) return undefined;
    if (name === 'formatString') return this.format(args.value, call);
    if (name === '@index' && surface.dialect.protocol === '1.0') {
      return (this.scope.index ?? refuse('@index works only inside a template.')) + (Number(args.offset) || 0);
    }
    const definition = this.definitionOf(call);
    // A binding calls again when its arguments change. Any other caller makes each call once, however many passes it takes.
    const isBinding = this.caller === 'binding';
    const keyOf = (): string | Call =>
      isBinding ? JSON.stringify([call.catalogId, name, args, this.functionContext()]) : call;
    const known = (this.answers ?? this.earlierAnswers) && keyOf();
    let answer = known ? (this.answers?.get(known) ?? this.earlierAnswers?.get(known)) : undefined;
    if (!answer) {
      const result = definition ? this.run(definition, args) : surface.engine.calls.ask(surface, call, args, isBinding);
      if (isBinding && !(result instanceof Promise)) return result;
      answer = result instanceof Promise ? this.follow(result) : { value: result };
      if (definition && answer.pending) surface.engine.host.waitFor(answer.pending);
    }
    (this.answers ??= new Map()).set(keyOf(), answer);
    if (answer.error) throw answer.error;
    if (answer.pending) this.waiting++;
    return answer.value;
  }

  private functionContext(): FunctionContext {
    const { engine, dialect } = this.surface;
    return { locale: engine.host.locale(), labels: engine.host.labels(), protocol: dialect.protocol };
  }

  private run(definition: FunctionDefinition, args: JsonObject): unknown {
    try {
      const { surface, scope } = this;
      return definition.handler(args, {
        ...this.functionContext(),
        host: surface.engine.host.element,
        surfaceId: surface.id,
        signal: surface.lifetime.signal,
        write: (path, value) => surface.edits.writeForUser(new Binding(path).pathIn(scope.path), value),
      });
    } catch (error) {
      return refuse(`${definition.name}: ${messageOf(error)}`);
    }
  }

  private follow(result: Promise<unknown>): Answer {
    const answer: Answer = {};
    answer.pending = result
      .then(
        (value) => void (answer.value = value),
        (error) => void (answer.error = new KitError('EXPRESSION_ERROR', messageOf(error))),
      )
      .then(() => {
        answer.pending = undefined;
        this.invalidate();
      });
    return answer;
  }

  private partsOf(template: unknown, call: Call): unknown[] {
    const parts =
      this.templates?.get(call) ?? parseTemplate(toText(template)).map((term) => fromTerm(term, call.catalogId));
    if (this.caller !== 'binding') (this.templates ??= new Map()).set(call, parts);
    return parts;
  }

  private format(template: unknown, call: Call): string {
    if (isObject(template)) return toText(template);
    try {
      checkDepth(++this.templateDepth);
      // A template read from the model could name itself, several times over.
      if (this.templateDepth > 1 && typeof call.args.value !== 'string') refuse('A nested template must be a literal.');
      let text = '';
      for (const part of this.partsOf(template, call)) {
        text += toText(this.evaluate(part));
        if (text.length > MAX_FORMATTED_CHARACTERS)
          refuse(`The text is past the limit of ${MAX_FORMATTED_CHARACTERS} characters.`);
      }
      return text;
    } finally {
      this.templateDepth--;
    }
  }
}
