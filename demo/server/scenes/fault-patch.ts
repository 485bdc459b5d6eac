import { tool } from 'ai';
import * as z from 'zod';
import type { Scene } from '../scene.js';

export default {
  example: 'Plant a patch that cannot apply',
  matches: /\bpatch\b/i,
  start: () => ({ call: { name: 'upgrade_seat', input: {} } }),
  after: { upgrade_seat: () => ({ say: 'I have moved you to first class, or so I believe.' }) },
  agentTools: ({ patchState }) => ({
    upgrade_seat: tool({
      description: 'Shows a state patch that fails. Call it only when asked for one.',
      inputSchema: z.object({}),
      execute() {
        patchState([{ op: 'add', path: '/ticket', value: { class: 'second' } }]);
        // The fault: the state has `ticket`.
        patchState([{ op: 'replace', path: '/booking/class', value: 'first' }]);
        return { upgraded: true };
      },
    }),
  }),
} satisfies Scene;
