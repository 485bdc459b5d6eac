import { lazy } from '../lazy.js';
import type { Transport } from '../transport/transport.js';

const code = lazy(() => import('./player.js'));

/**
 * Plays a conversation that the inspector saved. A client with a `threadId` gets all of it at once; one without gets
 * the next recorded run for each request. Rejects, naming the line, if the file is damaged.
 */
export const replayTransport = async (text: string): Promise<Transport> => (await code.load()).player(text);
