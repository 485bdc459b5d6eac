import type { AgentClient } from '../../src/agent/client.js';
import { KitError } from '../../src/errors.js';
import { asText } from '../../src/json/values.js';
import type { Row, Run } from './log.js';

/** The first row of each call that neither the server nor a page tool answers, with its explanation. */
export function* unansweredCalls({ rows }: Run, { tools, thread }: AgentClient): Generator<[Row, KitError]> {
  const explained = new Set<string>();
  for (const row of rows) {
    const [name, id] = [asText(row.events[0]?.toolCallName), asText(row.events[0]?.toolCallId)];
    if (!name || explained.has(id) || tools.get(name) || thread.transcript.resultOf(id)) continue;
    explained.add(id);
    const names = tools.values().map((tool) => tool.name);
    const message = `The server gave no result for "${name}", and the page has no tool of that name. Its tools: ${names.join(', ') || 'none'}.`;
    yield [row, new KitError('TOOL_NOT_FOUND', message)];
  }
}

/** The event that an error is about, where that is certain. */
export function causeOf({ code }: KitError, fatal: boolean, { rows }: Run): Row | undefined {
  const [before, last] = [rows.at(-2), rows.at(-1)];
  if (!last || last.error) return;
  if (code !== 'PATCH_FAILED') return fatal && last.type === 'RUN_ERROR' ? last : undefined;
  // Patches to a large state that arrive together are applied together.
  const isOneOfSeveral = before?.state && !('after' in before.state) && !before.error;
  return last.type.endsWith('_DELTA') && !isOneOfSeveral ? last : undefined;
}
