import { tool } from 'ai';
import * as z from 'zod';
import type { Scene } from '../scene.js';

const DAYS = [
  { day: 'Friday', sky: 'Sunny', high: 24, low: 16 },
  { day: 'Saturday', sky: 'Sunny', high: 25, low: 17 },
  { day: 'Sunday', sky: 'Showers', high: 19, low: 14 },
];

export default {
  example: 'How is the weather in Lisbon?',
  matches: /\b(weather|forecast|rain)\b/i,
  start: (prompt) => ({
    call: { name: 'getWeather', input: { city: /\bin (\p{Lu}\p{L}+)/u.exec(prompt)?.[1] ?? 'Lisbon' } },
  }),
  after: {
    getWeather: (_, failed) => ({
      say: failed ? 'The forecast is not available.' : 'Two warm days, then showers. Pack a light jacket for Sunday.',
    }),
  },
  routeTools: (pause) => ({
    getWeather: tool({
      description: 'Shows a sample forecast for the three days of the trip.',
      inputSchema: z.object({ city: z.string() }),
      async *execute({ city }, { abortSignal }) {
        await pause(700, abortSignal);
        yield { state: 'loading' };
        await pause(1200, abortSignal);
        yield { state: 'ready', city, days: DAYS };
      },
    }),
  }),
} satisfies Scene;
