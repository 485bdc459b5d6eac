import { readFile } from 'node:fs/promises';
import type { Scene } from '../scene.js';

const input = JSON.parse(await readFile(new URL('../../assets/dashboard.json', import.meta.url), 'utf8'));

export default {
  example: 'Draw the bookings dashboard',
  matches: /\bdashboard\b/i,
  start: () => ({ say: 'Here is the season so far.', call: { name: 'render_ui', input } }),
  after: { render_ui: (result) => ({ say: `The page refused part of that.\n\n${result}` }) },
} satisfies Scene;
