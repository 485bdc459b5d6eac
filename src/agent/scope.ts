import { asText, equal } from '../json/values.js';
import type { AgentOptions } from './types.js';

export const serverKeepsThreads = ({ transport, protocol }: AgentOptions): boolean =>
  transport ? !!transport.connect : /copilotkit/i.test(protocol ?? '');

/** Whether two sets of options find their threads in the same place, and for the same person. */
export function isSameScope(before: AgentOptions, after: AgentOptions, isEmpty: boolean): boolean {
  const placeOf = (options: AgentOptions): string => {
    // A server that keeps threads is asked again only while that cannot replace what the user sees.
    const followsServer = options.persist ?? (isEmpty && after.threadId && serverKeepsThreads(options));
    return asText([options.persist, options.storageKey, followsServer ? [options.endpoint, options.agentId] : null]);
  };
  // Instances of a class may differ in what cannot be seen.
  const isSameStore =
    before.store === after.store || (before.store?.constructor === Object && equal(before.store, after.store));
  return isSameStore && placeOf(before) === placeOf(after);
}
