const at = (path) => ({ '@path': path });

/** A surface whose parts stand in one column. `inner` holds the components that they refer to. */
function example(name, dataModel, parts, inner = []) {
  const root = { id: 'root', component: 'Column', children: parts.map(({ id }) => id) };
  const catalogId = 'https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json';
  const createSurface = { surfaceId: 'example', catalogId, dataModel, components: [root, ...parts, ...inner] };
  return { name, messages: [{ version: '1.0', createSurface }] };
}

const choices = (...labels) => labels.map((label) => ({ label, value: label.toLowerCase() }));
const series = [
  { key: 'online', label: 'Online' },
  { key: 'shop', label: 'In the shop' },
];
const sales = ['Jan', 'Feb', 'Mar', 'Apr', 'May'].map((month, index) => ({
  month,
  online: 320 + index * index * 24,
  shop: 410 - (index % 3) * 55,
}));

export const ownExamples = [
  example(
    'Booking form',
    { email: '', day: '2027-01-31', guests: 2, seat: ['terrace'], remind: true },
    [
      { id: 'title', component: 'Text', text: '## Book a table' },
      {
        id: 'email',
        component: 'TextField',
        label: 'Email',
        placeholder: 'you@example.com',
        value: at('/email'),
        '@checks': [
          { condition: { '@call': 'email', args: { value: at('/email') } }, message: 'Enter a valid address.' },
        ],
      },
      { id: 'day', component: 'DateTimeInput', label: 'Day', value: at('/day') },
      { id: 'guests', component: 'Slider', label: 'Guests', min: 1, max: 8, value: at('/guests') },
      {
        id: 'seat',
        component: 'ChoicePicker',
        label: 'Seating',
        displayStyle: 'chips',
        options: choices('Inside', 'Terrace', 'Bar'),
        value: at('/seat'),
      },
      { id: 'remind', component: 'CheckBox', label: 'Remind me on the day', value: at('/remind') },
      {
        id: 'book',
        component: 'Button',
        variant: 'primary',
        child: 'bookText',
        action: { event: { name: 'book', context: { booking: at('/') } } },
      },
    ],
    [{ id: 'bookText', component: 'Text', text: 'Book' }],
  ),
  example(
    'Sales dashboard',
    { sales },
    [
      { id: 'figures', component: 'Row', justify: 'stretch', children: ['orders', 'returns'] },
      {
        id: 'chart',
        component: 'Chart',
        variant: 'area',
        title: 'Orders by month',
        data: at('/sales'),
        x: 'month',
        series,
      },
      { id: 'table', component: 'Table', rows: at('/sales'), columns: [{ key: 'month', label: 'Month' }, ...series] },
    ],
    [
      {
        id: 'orders',
        component: 'Stat',
        label: 'Orders in May',
        value: '1,059',
        change: '+12% on April',
        tone: 'success',
      },
      { id: 'returns', component: 'Stat', label: 'Returns', value: '31', change: '+4 on April', tone: 'danger' },
    ],
  ),
  example(
    'Release status',
    { done: 64 },
    [
      { id: 'state', component: 'Badge', text: 'Rolling out', tone: 'info' },
      {
        id: 'notice',
        component: 'Alert',
        tone: 'warning',
        title: 'One region is slow',
        text: 'It may need ten more minutes.',
      },
      { id: 'progress', component: 'Progress', label: 'Servers updated', value: at('/done') },
      {
        id: 'steps',
        component: 'Timeline',
        items: [
          { title: 'Tests passed', time: '09:12', tone: 'success' },
          { title: 'Rollout began', time: '09:20', description: 'One region at a time.', tone: 'info' },
        ],
      },
      {
        id: 'more',
        component: 'Accordion',
        items: [
          { title: 'Details', child: 'facts', open: true },
          { title: 'Configuration', child: 'code', open: true },
        ],
      },
    ],
    [
      {
        id: 'facts',
        component: 'Facts',
        items: [
          { label: 'Version', value: '2.4.0' },
          { label: 'Branch', value: 'main' },
        ],
      },
      { id: 'code', component: 'Code', language: 'json', code: '{ "replicas": 12, "canary": true }' },
    ],
  ),
];
