// Seeded content. Markers such as "m12z" are unique words that the checks look for in the page.

const WORDS = `agent answer border buffer cache client column data event field frame input layout
  message model number option paint query render result scroll server signal state stream surface
  table thread token update value view window with from into over the a of and is for`.split(/\s+/);
const CATALOG = 'https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json';

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

export function random(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const below = (n) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * n);
  };
  const words = (n) => times(n, () => WORDS[below(WORDS.length)]).join(' ');
  return { below, words };
}

function blocks({ below, words }) {
  const sentence = () => `${words(6 + below(8))} **${words(2)}** ${words(4)} \`${words(1)}\`.`;
  return {
    heading: (mark) => `## ${words(3)} ${mark}`,
    paragraph: (mark) => `${times(3, sentence).join(' ')} *${words(2)}* ${mark}`,
    list: (mark) => `${times(4, () => `- ${sentence()}`).join('\n')} ${mark}`,
    table: (mark) =>
      ['| name | kind | count |', '| --- | --- | --- |']
        .concat(times(5, () => `| ${words(2)} | ${words(1)} | ${below(1000)} |`))
        .concat(`| ${mark} | total | ${below(1000)} |`)
        .join('\n'),
    code: (mark) =>
      ['```js', ...times(8, (i) => `const ${words(1)}${i} = read("${words(2)}", ${below(100)});`)]
        .concat(`// ${mark}`, '```')
        .join('\n'),
  };
}

/** A markdown answer of about `bytes` characters, with a marker closing every block. */
export function answer(rng, bytes) {
  const make = blocks(rng);
  const order = 'heading paragraph list paragraph table paragraph code paragraph list paragraph'.split(' ');
  let text = '';
  for (let i = 0; text.length < bytes || i < 7; i++) text += `${make[order[i % order.length]](`m${i}z`)}\n\n`;
  return text + make.paragraph('m999999z');
}

export const markersIn = (text) => text.match(/m\d+z/g) ?? [];

export function deltas(rng, text) {
  const parts = [];
  for (let at = 0; at < text.length; at += parts.at(-1).length) parts.push(text.slice(at, at + 2 + rng.below(5)));
  return parts;
}

/** Short questions and answers of about 700 characters; one answer in ten has code. */
export function thread(rng, count) {
  const make = blocks(rng);
  return times(count, (i) => {
    const id = `h${i}z`;
    if (i % 2 === 0) return { id, role: 'user', content: `${rng.words(12)} ${id}` };
    return { id, role: 'assistant', content: `${make.paragraph('')}\n\n${make[i % 20 === 9 ? 'code' : 'list'](id)}` };
  });
}

export const a2ui = (type, body) => ({ version: 'v0.9', [type]: { surfaceId: 'main', ...body } });
export const createSurface = () => a2ui('createSurface', { catalogId: CATALOG });

export const rows = (rng, count) => times(count, (i) => ({ name: `${rng.words(3)} r${i}z`, value: `v${i}z` }));

/** A template list with five components in each row. */
export const listMessages = (items) => [
  createSurface(),
  a2ui('updateComponents', {
    components: [
      { id: 'root', component: 'List', children: { componentId: 'row', path: '/items' } },
      { id: 'row', component: 'Row', children: ['name', 'value', 'pick'] },
      { id: 'name', component: 'Text', text: { path: 'name' } },
      { id: 'value', component: 'Text', text: { path: 'value' } },
      {
        id: 'pick',
        component: 'Button',
        child: 'label',
        action: { event: { name: 'pick', context: { name: { path: 'name' } } } },
      },
      { id: 'label', component: 'Text', text: 'Pick' },
    ],
  }),
  a2ui('updateDataModel', { path: '/', value: { items } }),
];

/** Batches of ten components: a card, its column and eight texts. Each batch resends the longer root. */
export const cardMessages = (rng, count) =>
  times(count, (i) => {
    const texts = times(8, (j) => ({ id: `t${i}-${j}`, component: 'Text', text: `${rng.words(5)} c${i}x${j}z` }));
    return a2ui('updateComponents', {
      components: [
        { id: 'root', component: 'Column', children: times(i + 1, (j) => `card${j}`) },
        { id: `card${i}`, component: 'Card', child: `body${i}` },
        { id: `body${i}`, component: 'Column', children: texts.map((text) => text.id) },
        ...texts,
      ],
    });
  });
