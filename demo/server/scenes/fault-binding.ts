import type { Scene } from '../scene.js';

const TICKET = {
  surfaceId: 'ticket',
  components: [
    { id: 'root', component: 'Card', child: 'lines' },
    { id: 'lines', component: 'Column', children: ['route', 'caption', 'seat'] },
    { id: 'route', component: 'Text', variant: 'h2', text: { path: '/ticket/route' } },
    { id: 'caption', component: 'Text', variant: 'caption', text: 'Your seat' },
    // The fault: the data has `seat`.
    { id: 'seat', component: 'Text', text: { path: '/ticket/seatNumber' } },
  ],
  data: { ticket: { route: 'Lisbon to Sintra', seat: '14A' } },
};

export default {
  example: 'Plant a wrong binding path',
  matches: /\bbinding\b/i,
  start: () => ({
    say: 'This ticket should show your seat, but the line is blank.',
    call: { name: 'render_a2ui', input: TICKET },
  }),
} satisfies Scene;
