import type { Scene } from '../scene.js';

/** `book_hotel` is a tool of the planner page, where it waits for approval. */
export default {
  example: 'Book the hotel',
  matches: /\b(hotel|room|approv\w+)\b/i,
  start: () => ({
    say: 'This guest house is five minutes from the castle. I need your approval to book it.',
    call: { name: 'book_hotel', input: { hotel: 'Casa do Miradouro', nights: 2, euros: 276 } },
  }),
  after: {
    book_hotel: (_, failed) => ({
      say: failed ? 'No problem. Nothing was booked.' : 'The room is booked, and it now shows in your trip.',
    }),
  },
} satisfies Scene;
