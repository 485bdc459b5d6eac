import type { FunctionDefinition } from '../../src/a2ui/catalog.js';
import { isObject, type JsonObject } from '../../src/json/values.js';
import { lazy } from '../../src/lazy.js';

const toolCallCode = lazy(() => import('./a2ui-tool-call.js'));

/** The functions of the MCP catalog. Both change something, so a binding, which runs unasked, may call neither. */
export const functions: FunctionDefinition[] = [
  {
    name: 'callMcpTool',
    description: "Calls a tool of the page's MCP server. Its outcome is returned, and written to targetDataPath.",
    parameters: {
      type: 'object',
      properties: { name: { type: 'string' }, arguments: { type: 'object' }, targetDataPath: { type: 'string' } },
      required: ['name'],
    },
    requiresUserActivation: true,
    handler: async (args, context) => (await toolCallCode.load()).callMcpTool(args, context),
  },
  {
    name: 'updateDataModel',
    description: 'Writes each value of updates to the data path that is its key.',
    parameters: { type: 'object', properties: { updates: { type: 'object' } }, required: ['updates'] },
    requiresUserActivation: true,
    handler({ updates }: JsonObject, context) {
      if (!isObject(updates)) throw new Error('"updates" must be an object of values by path.');
      for (const [path, value] of Object.entries(updates)) context.write(path, value);
    },
  },
];
