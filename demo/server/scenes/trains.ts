import { tool } from 'ai';
import * as z from 'zod';
import type { Scene } from '../scene.js';

const TRAINS = [
  { leaves: '08:11', arrives: '08:51', euros: 2.45 },
  { leaves: '08:41', arrives: '09:21', euros: 2.45 },
];

export default {
  example: 'Find a train to Sintra',
  matches: /\btrains?\b/i,
  start: () => ({ call: { name: 'search_trains', input: { from: 'Rossio', to: 'Sintra', day: 'Sunday' } } }),
  after: {
    search_trains(result, failed) {
      if (failed) return { say: 'The timetable did not answer. Ask me again in a moment.' };
      const [{ leaves, arrives, euros }] = JSON.parse(result).trains;
      return {
        say: `Take the **${leaves}** from Rossio. It costs €${euros} and gets in at ${arrives}, ahead of the queues.`,
      };
    },
  },
  agentTools: ({ pause }) => ({
    search_trains: tool({
      description: 'Looks up morning trains in a sample timetable.',
      inputSchema: z.object({ from: z.string(), to: z.string(), day: z.string() }),
      execute: (_, { abortSignal }) => pause(700, abortSignal).then(() => ({ trains: TRAINS })),
    }),
  }),
} satisfies Scene;
