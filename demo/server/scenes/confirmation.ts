import { tool } from 'ai';
import * as z from 'zod';
import type { Scene } from '../scene.js';

export default {
  example: 'Move Sintra to a dry day',
  matches: /\b(move|swap|confirm\w*)\b/i,
  start: () => ({
    call: { name: 'askForConfirmation', input: { message: 'Go to Sintra on Saturday, and Belém on Sunday?' } },
  }),
  after: {
    askForConfirmation: (result) => ({
      say:
        result === 'Yes'
          ? 'Good choice: Sintra gets the sun, and Belém has museums for the rain.'
          : 'Then we keep the days as they are.',
    }),
  },
  // With no `execute`, the page answers.
  routeTools: () => ({
    askForConfirmation: tool({
      description: 'Asks the user a yes-or-no question.',
      inputSchema: z.object({ message: z.string() }),
    }),
  }),
} satisfies Scene;
