import type { Scene } from '../scene.js';

const SEPTEMBER_GUESTS = 1050;

const components = [
  { id: 'root', component: 'Card', child: 'column' },
  { id: 'column', component: 'Column', children: ['head', 'summary', 'alerts'] },
  { id: 'head', component: 'Row', children: ['title', 'badge'], justify: 'spaceBetween', align: 'center' },
  { id: 'title', component: 'Text', text: 'Monthly goal', variant: 'h4' },
  { id: 'badge', component: 'WaBadge', variant: 'brand', pill: true, children: ['share'] },
  { id: 'share', component: 'Text', text: { '@call': 'formatString', args: { value: '${/percent}%' } } },
  { id: 'summary', component: 'Text', text: { '@path': '/summary' } },
  { id: 'alerts', component: 'WaSwitch', checked: { '@path': '/alerts' }, children: ['alertsLabel'] },
  { id: 'alertsLabel', component: 'Text', text: 'Weekly alerts' },
];

export default {
  example: 'How close are we to the goal?',
  matches: /\bgoal\b|set_target/i,
  start(prompt) {
    const goal = Number(/\d+/.exec(prompt)?.[0]) || 1400;
    const dataModel = {
      percent: Math.round((SEPTEMBER_GUESTS / goal) * 100),
      summary: `September had **${SEPTEMBER_GUESTS}** of ${goal} guests.`,
      alerts: true,
    };
    return { call: { name: 'render_ui', input: { surfaceId: 'goal', dataModel, components } } };
  },
} satisfies Scene;
