import { choice } from '../choice.js';
import { lazy } from '../lazy.js';
import { prepared } from './http.js';
import { streamFrames } from './sse.js';
import { type EventStream, type HttpOptions, PROTOCOLS, type Transport } from './transport.js';

const copilotKit = lazy(() => import('./copilotkit.js'));
const aiSdk = lazy(() => import('./ai-sdk/transport.js'));

const agUiTransport = (options: HttpOptions): Transport => ({
  async *run(input, { signal }) {
    yield* streamFrames(options, { body: await prepared(options, input), signal }) as EventStream;
  },
});

/** The transport for `options.protocol`. It reads `options` afresh for each request. */
export async function transportFor(options: HttpOptions): Promise<Transport> {
  options.protocol = choice('protocol', options.protocol, PROTOCOLS);
  if (options.protocol === 'copilotkit') return (await copilotKit.load()).copilotKitTransport(options);
  if (options.protocol === 'ai-sdk') return (await aiSdk.load()).aiSdkTransport(options);
  return agUiTransport(options);
}
