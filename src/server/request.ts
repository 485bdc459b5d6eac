import type { RunAgentInput } from '@ag-ui/core';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { KitError, messageOf } from '../errors.js';

/** A fault in the request. Its message is meant for the client. */
export class Refusal extends KitError {
  constructor(
    override readonly status: number,
    code: string,
    message: string,
  ) {
    super(code, message);
  }
}

/** Listing every fault of a long list takes seconds and gigabytes. */
const FIRST_FAULT: object = { abortEarly: true };

function readText(request: Request, maxBytes: number): Promise<string> {
  const tooLarge = (): Refusal =>
    new Refusal(413, 'BODY_TOO_LARGE', `The request is over the limit of ${maxBytes} bytes.`);
  if (Number(request.headers.get('content-length')) > maxBytes) throw tooLarge();
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      if ((bytes += chunk.byteLength) > maxBytes) throw tooLarge();
      controller.enqueue(chunk);
    },
  });
  return new Response(request.body?.pipeThrough(counter)).text();
}

/** The checked body of a run request, with the parts that a client may leave out filled in. */
export async function readRunInput(request: Request, maxBytes: number): Promise<RunAgentInput> {
  // Browsers send other types across origins without asking first.
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get('content-type') ?? '')) {
    throw new Refusal(415, 'UNSUPPORTED_MEDIA_TYPE', 'Send the run with "Content-Type: application/json".');
  }
  let body: object | null;
  try {
    body = JSON.parse(await readText(request, maxBytes));
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : new Refusal(400, 'INVALID_JSON', `The body is not JSON: ${messageOf(error)}`);
  }
  if (typeof body !== 'object' || Array.isArray(body)) {
    throw new Refusal(400, 'INVALID_INPUT', 'The body must be a JSON object.');
  }
  // Clients in other languages write null for what they leave out.
  const given = Object.entries(body ?? {}).filter(([, value]) => value !== null);
  const input = { tools: [], context: [], state: {}, forwardedProps: {}, ...Object.fromEntries(given) };
  const result = RunAgentInputSchema.safeParse(input, FIRST_FAULT);
  if (result.success) return result.data as RunAgentInput;
  const problems = result.error.issues.slice(0, 3).map(({ path, message }) => `${path.join('.')}: ${message}`);
  throw new Refusal(400, 'INVALID_INPUT', `The body is not an AG-UI run input. ${problems.join('; ')}`);
}
