import { KitError, messageOf } from '../errors.js';
import { newId } from '../json/values.js';
import { AGENT_CALL_TIMEOUT_MS, MAX_AGENT_CALLS } from '../limits.js';
import type { Engine } from './engine.js';
import { Evaluation, ROOT_SCOPE } from './evaluation.js';
import { Call, type Dialect, readDynamic, toText } from './expression.js';
import { type JsonObject, isObject } from './messages.js';
import { Surface } from './surface.js';

const CACHED_ANSWERS = 256;

interface OpenCall {
  surface: Surface;
  timer?: ReturnType<typeof setTimeout>;
  finish(response: JsonObject): void;
}

/** v1.0 function calls across the wire, in both directions. */
export class FunctionCalls {
  private readonly open = new Map<unknown, OpenCall>();
  private isPaused = false;
  private readonly cache = new WeakMap<Surface, Map<string, Promise<unknown>>>();

  constructor(private readonly engine: Engine) {}

  /** Asks the agent. Bindings pass `shared`, so that identical calls go out once. */
  ask(surface: Surface, call: Call, args: JsonObject, shared: boolean): Promise<unknown> {
    const nameKey = surface.dialect.writesBare ? 'call' : '@call';
    const callFunction = { [nameKey]: call.name, catalogId: call.catalogId ?? surface.catalogId, args };
    if (!shared) return this.send(surface, call.name, callFunction);
    const cache = this.cache.get(surface) ?? new Map<string, Promise<unknown>>();
    const key = JSON.stringify(callFunction);
    const answer = cache.get(key) ?? this.send(surface, call.name, callFunction);
    this.cache.set(surface, cache.set(key, answer));
    if (cache.size > CACHED_ANSWERS) cache.delete(cache.keys().next().value!);
    return answer;
  }

  receive(response: JsonObject): void {
    this.open.get(response.functionCallId)?.finish(response);
  }

  /** Stops the deadlines while the surfaces are out of the page. They start afresh if these come back. */
  pause(isPaused: boolean): void {
    if (isPaused === this.isPaused) return;
    this.isPaused = isPaused;
    for (const call of this.open.values()) this.setDeadline(call);
  }

  cancel(surface: Surface): void {
    for (const call of this.open.values())
      if (call.surface === surface) call.finish({ error: { message: 'cancelled' } });
  }

  /** Runs a function for the agent, and always answers. */
  async answer({ functionCallId, surfaceId, callFunction }: JsonObject, dialect: Dialect): Promise<void> {
    const { engine } = this;
    const respond = (outcome: JsonObject): void =>
      engine.send(dialect, { rendererFunctionResponse: { functionCallId, ...outcome } });
    let code = 'INVALID_FUNCTION_CALL';
    try {
      const surface = surfaceId === undefined ? new Surface(engine, '', dialect) : engine.surface(surfaceId as string);
      const call = readDynamic(callFunction, dialect, true);
      if (!(call instanceof Call) || !call.catalogId) throw new Error('"callFunction" needs a name and a catalogId.');
      if (call.name === 'formatString') throw new Error('The function "formatString" is rendererOnly.');
      if (!surface.id) surface.catalogId = call.catalogId;
      const evaluation = new Evaluation(surface, ROOT_SCOPE, 'agent');
      evaluation.checkCalls(call);
      code = 'EXECUTION_ERROR';
      await evaluation.settle(call, (value) => respond({ value: JSON.parse(JSON.stringify(value) ?? 'null') }));
    } catch (error) {
      respond({ error: { code, message: messageOf(error) } });
    }
  }

  private setDeadline(call: OpenCall): void {
    clearTimeout(call.timer);
    const error = { message: `no answer in ${AGENT_CALL_TIMEOUT_MS} ms` };
    if (!this.isPaused) call.timer = setTimeout(() => call.finish({ error }), AGENT_CALL_TIMEOUT_MS);
  }

  private send(surface: Surface, name: string, callFunction: JsonObject): Promise<unknown> {
    if (this.open.size >= MAX_AGENT_CALLS) {
      throw new KitError(
        'EXPRESSION_ERROR',
        `"${name}" is past the limit of ${MAX_AGENT_CALLS} calls that wait for the agent.`,
      );
    }
    const functionCallId = newId();
    return new Promise((resolve, reject) => {
      const finish = ({ value, error }: JsonObject): void => {
        clearTimeout(call.timer);
        this.open.delete(functionCallId);
        if (!isObject(error)) resolve(value);
        else
          reject(new KitError('EXPRESSION_ERROR', `The agent's function "${name}" failed: ${toText(error.message)}`));
      };
      const call: OpenCall = { surface, finish };
      this.setDeadline(call);
      this.open.set(functionCallId, call);
      this.engine.send(surface.dialect, { callAgentFunction: { surfaceId: surface.id, functionCallId, callFunction } });
    });
  }
}
