import { suggestInTurn } from './suggestions.js';

await customElements.whenDefined('agent-chat');
const chat = document.querySelector('agent-chat');
const { agent } = chat;
const notes = document.querySelector('#notes');
const rows = new Map();

chat.labels = { title: 'Trip assistant', initial: 'Where shall we start?' };
suggestInTurn(chat, [
  'What should I see in Lisbon?',
  'Find a train to Sintra',
  'Reserve a table for dinner',
  'Fill the gaps in my plan',
  'Book the hotel',
  'Open the budget widget',
  'What time is it?',
]);

// The trip is the agent's state: the page and the agent both change it, and the page draws it.
const change = (fields) => agent.setState({ ...agent.state, ...fields });

agent.subscribe(draw, { on: ['state'] });
agent.setState({
  notes: '',
  stops: [
    { id: 'castle', day: 'Friday', time: '10:00', name: 'São Jorge Castle' },
    { id: 'tram', day: 'Friday', time: '14:30', name: 'Tram 28 to Graça' },
    { id: 'view', day: 'Friday', time: '18:00', name: 'Senhora do Monte' },
    { id: 'monastery', day: 'Saturday', time: '09:30', name: 'Jerónimos Monastery' },
    { id: 'tarts', day: 'Saturday', time: '11:30', name: 'Custard tarts' },
    { id: 'palace', day: 'Sunday', time: '09:30', name: 'Pena Palace' },
  ],
});

agent.addTool({
  name: 'book_hotel',
  description: 'Books a hotel for the trip. The user is asked to approve it first.',
  parameters: {
    type: 'object',
    properties: { hotel: { type: 'string' }, nights: { type: 'integer' }, euros: { type: 'number' } },
    required: ['hotel', 'nights', 'euros'],
  },
  needsApproval: true,
  handler(booking) {
    change({ booking });
    return { booked: true };
  },
});

notes.addEventListener('input', () => change({ notes: notes.value }));

document.querySelector('#add-stop').addEventListener('submit', (event) => {
  event.preventDefault();
  const { stop, day, time } = event.target.elements;
  const added = { id: crypto.randomUUID(), day: day.value, time: time.value, name: stop.value.trim() };
  change({ stops: [...agent.state.stops, added] });
  stop.value = '';
});

function createRow({ id, time, name, byAgent = false }) {
  const row = document.querySelector('#stop').content.firstElementChild.cloneNode(true);
  row.classList.toggle('by-agent', byAgent);
  row.querySelector('time').textContent = time;
  row.querySelector('span').textContent = name;
  const remove = row.querySelector('button');
  remove.setAttribute('aria-label', `Remove ${name}`);
  remove.addEventListener('click', () => change({ stops: agent.state.stops.filter((stop) => stop.id !== id) }));
  return row;
}

function draw({ state: { stops = [], notes: text = '', booking } }) {
  if (notes.value !== text) notes.value = text;
  const stay = booking ? `${booking.hotel}, ${booking.nights} nights, €${booking.euros}` : 'No hotel booked yet';
  const hotel = document.querySelector('#hotel');
  if (hotel.textContent !== stay) hotel.textContent = stay;

  // Rows that stay are left in place, so that focus survives the agent's changes.
  for (const [id, row] of rows) {
    if (stops.some((stop) => stop.id === id)) continue;
    row.remove();
    rows.delete(id);
  }
  for (const day of document.querySelectorAll('[data-day]')) {
    const list = day.querySelector('ol');
    const planned = stops.filter((stop) => stop.day === day.dataset.day).sort((a, b) => a.time.localeCompare(b.time));
    for (const [at, stop] of planned.entries()) {
      if (rows.has(stop.id)) continue;
      rows.set(stop.id, list.insertBefore(createRow(stop), list.children[at] ?? null));
    }
  }
}
