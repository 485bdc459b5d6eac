import type { Scene } from '../scene.js';

export default {
  example: 'What time is it?',
  matches: /\b(what time|clock)\b/i,
  start: () => ({ call: { name: 'get-time', input: {} } }),
  after: {
    'get-time': (_, failed) => ({
      say: failed
        ? 'The MCP server did not answer.'
        : 'This widget comes from a real MCP server. Its first button asks that server again.',
    }),
  },
} satisfies Scene;
