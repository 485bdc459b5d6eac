// Only compiled, never run. The compiler fails if an expected error is missing.
import * as z from 'zod';
import * as mini from 'zod/mini';
import { AgentClient } from './client.js';

const agent = new AgentClient<{ days: number }>();

agent.addTool({
  name: 'book',
  parameters: z.object({ city: z.string(), nights: z.number().default(1) }),
  needsApproval: ({ nights }) => nights > 3,
  handler({ city, nights }) {
    // @ts-expect-error A city is no number.
    city.toFixed();
    return nights.toFixed();
  },
  view({ input }) {
    // @ts-expect-error Input is partial while it streams.
    input.city.trim();
    return input.city ?? '';
  },
});

// @ts-expect-error The schema has no such field.
agent.addTool({ name: 'mini', parameters: mini.object({ city: mini.string() }), handler: ({ town }) => town });
agent.addTool({ name: 'untyped', parameters: { type: 'object' }, handler: ({ anything }) => anything });

// @ts-expect-error The state has a type too.
agent.setState({ days: 'three' });
