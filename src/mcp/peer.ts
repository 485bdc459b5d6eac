import { messageOf } from '../errors.js';
import { isObject, type JsonObject, parseOr, plain } from '../json/values.js';
import { MAX_WIDGET_REQUESTS } from '../limits.js';

export const REFUSED = -32_000;
const INVALID_REQUEST = -32_600;
export const UNKNOWN_METHOD = -32_601;
export const INVALID_PARAMS = -32_602;
const INTERNAL_ERROR = -32_603;

/** A JSON-RPC error. */
export class RpcError extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

const WITHDRAWN = new RpcError(REFUSED, 'The app has cancelled its request.');

/** Aborts only if the widget itself cancels. What it asked for just before it went away, such as a save, must go on. */
export function withdrawal(signal: AbortSignal): AbortSignal {
  const controller = new AbortController();
  signal.addEventListener('abort', () => signal.reason === WITHDRAWN && controller.abort(WITHDRAWN));
  return controller.signal;
}

/** `signal` aborts when the widget cancels the request or goes away. */
export type Handler<P = JsonObject> = (params: P, signal: AbortSignal) => unknown;

export interface PeerOptions {
  send(text: string): void;
  handle(method: string, params: JsonObject, signal: AbortSignal): unknown;
  trace?(from: 'widget' | 'host', message: JsonObject): void;
}

const isNotification = (method: string): boolean => /^(ui\/)?notifications\//.test(method);

/** A server's own error keeps its code and data. */
function toErrorObject(error: unknown): JsonObject {
  const message = messageOf(error);
  if (!isObject(error) || !Number.isInteger(error.code)) return { code: INTERNAL_ERROR, message };
  try {
    return { code: error.code, message, data: plain(error.data) };
  } catch {
    return { code: error.code, message };
  }
}

/** JSON-RPC with one widget. Nothing that the widget sends makes it throw. */
export class Peer {
  private readonly serving = new Set<{ id: unknown; controller: AbortController }>();
  private readonly waiting = new Map<unknown, (answer: JsonObject) => void>();
  private nextId = 0;

  constructor(private readonly options: PeerOptions) {}

  receive(text: string): void {
    const message = parseOr(text, undefined);
    if (!isObject(message) || message.jsonrpc !== '2.0') return;
    this.options.trace?.('widget', message);
    const { id, method, params = {} } = message;
    if (typeof method !== 'string') this.waiting.get(id)?.(message);
    else if (typeof id === 'string' || typeof id === 'number') void this.serve(id, method, params);
    else if (id === undefined && isNotification(method)) void this.hear(method, params);
  }

  notify(method: string, params: object = {}): void {
    this.post({ method, params });
  }

  request(method: string, params: object, timeoutMs: number): Promise<unknown> {
    const id = this.nextId++;
    return new Promise((resolve, reject) => {
      this.post({ id, method, params });
      const settle = ({ result, error }: JsonObject): void => {
        clearTimeout(timer);
        this.waiting.delete(id);
        if (!isObject(error)) return resolve(result);
        const { code, message } = error;
        reject(
          new RpcError(typeof code === 'number' ? code : INTERNAL_ERROR, typeof message === 'string' ? message : ''),
        );
      };
      const timer = setTimeout(() => {
        this.notify('notifications/cancelled', { requestId: id, reason: 'Timed out' });
        settle({ error: { message: `The app did not answer ${method} within ${timeoutMs / 1000} s.` } });
      }, timeoutMs);
      this.waiting.set(id, settle);
    });
  }

  /** Forgets all that is under way but the request of `kept`, because the app that it belonged to has gone. */
  reset(kept?: AbortSignal): void {
    for (const { controller } of this.serving) if (controller.signal !== kept) controller.abort();
    for (const settle of this.waiting.values()) settle({ error: { message: 'The app has stopped.' } });
  }

  private post(message: JsonObject): void {
    const text = JSON.stringify({ jsonrpc: '2.0', ...message });
    this.options.trace?.('host', message);
    this.options.send(text);
  }

  private dispatch(method: string, params: unknown, signal: AbortSignal): unknown {
    if (!isObject(params)) throw new RpcError(INVALID_PARAMS, `The params of ${method} are not an object.`);
    return this.options.handle(method, params, signal);
  }

  private async hear(method: string, params: unknown): Promise<void> {
    if (method === 'notifications/cancelled' && isObject(params)) {
      for (const { id, controller } of this.serving) if (id === params.requestId) controller.abort(WITHDRAWN);
      return;
    }
    try {
      await this.dispatch(method, params, new AbortController().signal);
    } catch {
      // A notification has no answer to carry the error.
    }
  }

  private async serve(id: string | number, method: string, params: unknown): Promise<void> {
    // A cancelled request counts until its work ends, or cancelling would get round the limit.
    const request = { id, controller: new AbortController() };
    const { signal } = request.controller;
    try {
      if (isNotification(method)) throw new RpcError(INVALID_REQUEST, `${method} is a notification and takes no id.`);
      if (this.serving.size >= MAX_WIDGET_REQUESTS) {
        throw new RpcError(REFUSED, `More than ${MAX_WIDGET_REQUESTS} requests are waiting for an answer.`);
      }
      this.serving.add(request);
      const result = (await this.dispatch(method, params, signal)) ?? {};
      // The SDK drops any other answer unread, and its widget would wait for it.
      if (!isObject(result)) throw new Error(`The page's answer to ${method} is not an object.`);
      if (!signal.aborted) this.post({ id, result });
    } catch (error) {
      if (!signal.aborted) this.post({ id, error: toErrorObject(error) });
    } finally {
      this.serving.delete(request);
    }
  }
}
