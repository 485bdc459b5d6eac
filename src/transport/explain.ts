import { KitError } from '../errors.js';
import { isObject, type JsonObject, parseOr } from '../json/values.js';
import { MAX_REFUSAL_BYTES } from '../limits.js';
import { isWebPage } from './clean.js';
import type { Protocol } from './transport.js';

const ADVICE: Record<number, string | undefined> = {
  401: 'Sign in again, then retry.',
  403: 'Sign in with an account that may use this agent, then retry.',
  404: 'Check endpoint and protocol. A CopilotKit runtime needs protocol="copilotkit".',
  413: 'The conversation or an attachment is too large. Send less, or start a new conversation.',
};

/** An error's body may be huge, or never end. */
async function startOf({ body }: Response): Promise<string> {
  let bytes = 0;
  const cutter = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, controller) {
      controller.enqueue(piece);
      if ((bytes += piece.length) > MAX_REFUSAL_BYTES) controller.terminate();
    },
  });
  return new Response(body?.pipeThrough(cutter)).text().catch(() => '');
}

/** A server that fails on another protocol's request sends no stream to tell by, but its complaint often does. */
function protocolAdvice(status: number, complaint: string, protocol: Protocol = 'ag-ui'): string | undefined {
  if (![400, 422, 500].includes(status) || protocol === 'copilotkit') return undefined;
  if (/missing method/i.test(complaint)) return 'A CopilotKit runtime needs protocol="copilotkit".';
  if (protocol === 'ai-sdk') {
    return /(thread|run)_?id/i.test(complaint) ? 'An AG-UI endpoint needs protocol="ag-ui".' : undefined;
  }
  // Frameworks hide the cause of an uncaught error, which is how a stock AI SDK route meets an AG-UI request.
  const fits = /\bparts\b|^(internal server error)?$/i.test(complaint.trim());
  return fits ? 'If this is an AI SDK route, set protocol="ai-sdk".' : undefined;
}

/** An endpoint that has answered before speaks the configured protocol. */
const hasAnswered = (sent: unknown): boolean =>
  isObject(sent) &&
  Array.isArray(sent.messages) &&
  sent.messages.some((each) => isObject(each) && each.role === 'assistant');

/** What follows the status in the message of an HTTP error: the server's own reason, and what to do. */
export async function explainRefusal(
  response: Response,
  retryAfter?: number,
  protocol?: Protocol,
  sent?: unknown,
): Promise<string> {
  const { status } = response;
  const text = await startOf(response);
  const body = parseOr(text, text);
  const stated = isObject(body) ? (body.message ?? (isObject(body.error) ? body.error.message : body.error)) : body;
  const reason = typeof stated === 'string' && !isWebPage(stated) ? stated.trim().slice(0, 300) : '';
  const parts = [
    `${reason && ` (${reason})`}.`,
    ADVICE[status] ?? (!hasAnswered(sent) && protocolAdvice(status, text, protocol)),
    retryAfter
      ? `Retry in ${retryAfter} s.`
      : (status === 408 || status === 429 || status >= 500) && 'Retry in a moment.',
  ];
  return parts.filter(Boolean).join(' ');
}

const AG_UI_START = /^(RUN|TEXT_MESSAGE|TOOL_CALL)_/;
const AI_SDK_START = /^(start|start-step|(text|reasoning)-(start|delta)|(tool|source|data)-.+)$/;

/** Throws if a stream's first frame is another protocol's. */
export function checkProtocol({ type, errorText }: JsonObject & { type: string }, protocol?: Protocol): void {
  const isAiSdk = AI_SDK_START.test(type) || errorText !== undefined;
  const actual = protocol === 'ai-sdk' ? AG_UI_START.test(type) && 'ag-ui' : isAiSdk && 'ai-sdk';
  if (actual) throw new KitError('WRONG_PROTOCOL', `This endpoint speaks another protocol. Set protocol="${actual}".`);
}
