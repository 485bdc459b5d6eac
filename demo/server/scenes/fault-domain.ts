import type { Scene } from '../scene.js';

export default {
  example: 'Plant an undeclared domain',
  matches: /\bundeclared\b/i,
  start: () => ({ call: { name: 'show_postcard', input: {} } }),
  after: { show_postcard: () => ({ say: 'This widget should have a picture, but it does not load.' }) },
} satisfies Scene;
