import { tool } from 'ai';
import * as z from 'zod';
import type { Scene } from '../scene.js';

const stop = z.object({
  day: z.enum(['Friday', 'Saturday', 'Sunday']),
  time: z.string().describe('HH:mm'),
  name: z.string(),
});

const IDEAS = [
  { day: 'Saturday', time: '13:00', name: 'Lunch at LX Factory' },
  { day: 'Saturday', time: '17:30', name: 'Sunset sail on the Tagus' },
  { day: 'Sunday', time: '14:00', name: 'Quinta da Regaleira' },
  { day: 'Sunday', time: '18:00', name: 'Cliffs at Cabo da Roca' },
];

export default {
  example: 'Fill the gaps in my plan',
  matches: /\b(fill|gaps?|plan|itinerary|state)\b/i,
  start: () => ({
    say: 'I will add a few stops. Keep editing while I work: your changes stay.',
    call: { name: 'add_stops', input: { stops: IDEAS } },
  }),
  after: {
    add_stops: (_, failed) => ({ say: failed ? 'I could not change the plan.' : 'Your itinerary is up to date.' }),
  },
  agentTools: ({ pause, patchState }) => ({
    add_stops: tool({
      description: "Adds stops to the itinerary in the app's state.",
      inputSchema: z.object({ stops: z.array(stop) }),
      async execute({ stops }, { abortSignal }) {
        for (const each of stops) {
          await pause(1000, abortSignal);
          patchState([{ op: 'add', path: '/stops/-', value: { ...each, id: crypto.randomUUID(), byAgent: true } }]);
        }
        return { added: stops.length };
      },
    }),
  }),
} satisfies Scene;
