import type { RunAgentInput } from '@ag-ui/core';
import { toKitError } from '../../errors.js';
import { faithfulText } from '../../json/faithful.js';
import { toJsonSchema } from '../../schema.js';
import type { ContextEntry, DraftRequest, Tool } from '../types.js';

const describeTools = (tools: Tool[]): Promise<RunAgentInput['tools']> =>
  Promise.all(
    tools.map(async ({ name, description = '', parameters }) => ({
      name,
      description,
      parameters: parameters ? await toJsonSchema(parameters) : { type: 'object', properties: {} },
    })),
  );

/** Puts the page's tools and context into a request. */
export async function describePage(input: DraftRequest, tools: Tool[], context: Iterable<ContextEntry>): Promise<void> {
  input.tools = await describeTools(tools);
  for (const { description, value } of context) {
    try {
      const read: unknown = await (typeof value === 'function' ? value() : value);
      if (read !== undefined) input.context.push({ description, value: faithfulText(read) });
    } catch (error) {
      throw toKitError(error, 'REQUEST_FAILED', `The context "${description}" could not be read: `);
    }
  }
}
