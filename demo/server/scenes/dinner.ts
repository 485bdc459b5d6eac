import type { Scene } from '../scene.js';

const bind = (key: string): { path: string } => ({ path: `/${key}` });
const hasName = {
  condition: { call: 'required', args: { value: bind('name') } },
  message: 'Add a name for the table.',
};

const FORM = {
  surfaceId: 'dinner',
  components: [
    { id: 'root', component: 'Card', child: 'form' },
    { id: 'form', component: 'Column', children: ['title', 'name', 'time', 'terrace', 'submit'] },
    { id: 'title', component: 'Text', variant: 'h3', text: 'Friday dinner in Alfama' },
    { id: 'name', component: 'TextField', label: 'Name', value: bind('name') },
    {
      id: 'time',
      component: 'ChoicePicker',
      label: 'Time',
      displayStyle: 'chips',
      options: ['19:00', '20:00', '21:30'].map((time) => ({ label: time, value: time })),
      value: bind('time'),
    },
    { id: 'terrace', component: 'CheckBox', label: 'On the terrace', value: bind('terrace') },
    {
      id: 'submit',
      component: 'Button',
      variant: 'primary',
      child: 'submit-label',
      checks: [hasName],
      action: {
        event: { name: 'reserve', context: { name: bind('name'), time: bind('time'), terrace: bind('terrace') } },
      },
    },
    { id: 'submit-label', component: 'Text', text: 'Reserve' },
  ],
  data: { name: '', time: ['20:00'], terrace: false },
};

const escapeMarkdown = (text: string): string => text.replaceAll(/[!-/:-@[-`{-~]/g, '\\$&');

export default {
  example: 'Reserve a table for dinner',
  matches: /\b(dinner|restaurant|reserve|form)\b/i,
  start: () => ({ say: 'There is room at a small fado house on Friday.', call: { name: 'render_a2ui', input: FORM } }),
  after: {
    // The A2UI middleware reports a user's action as the result of this tool.
    log_a2ui_event(result) {
      const { name, time, terrace } = JSON.parse(result.slice(result.indexOf('{')));
      const place = terrace ? 'on the terrace' : 'inside';
      const stop = { day: 'Friday', time: String(time), name: 'Dinner with fado' };
      return {
        say: `Done: a table ${place} for **${escapeMarkdown(String(name).trim())}** at ${stop.time}.`,
        call: { name: 'add_stops', input: { stops: [stop] } },
      };
    },
  },
} satisfies Scene;
