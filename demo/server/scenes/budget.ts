import type { Scene } from '../scene.js';

export default {
  example: 'Open the budget widget',
  matches: /\b(budget|costs?|money)\b/i,
  start: () => ({ call: { name: 'get-budget-data', input: {} } }),
  after: {
    'get-budget-data': (_, failed) => ({
      say: failed
        ? 'The MCP server did not answer.'
        : 'This is the budget allocator from the MCP examples, unchanged and with its own sample figures. Drag the sliders.',
    }),
  },
} satisfies Scene;
