// Writes what follows from custom-elements.json: template typings, editor data and the element reference.
import { readFileSync, writeFileSync } from 'node:fs';

const { modules } = JSON.parse(readFileSync('custom-elements.json', 'utf8'));
const isPublic = (member) => !member.static && (member.privacy ?? 'public') === 'public' && member.description;
const oneLine = (text = '') => text.replace(/\s*\n\s*/g, ' ');

const elements = modules
  .flatMap(({ declarations }) => declarations)
  .filter(({ tagName }) => tagName)
  .map(({ members = [], events = [], attributes = [], ...element }) => ({
    ...element,
    attributes,
    // The analyzer also guesses at events, and those have no description.
    events: events.filter(({ description }) => description),
    fields: members.filter((member) => member.kind === 'field' && isPublic(member)),
    methods: members.filter((member) => member.kind === 'method' && isPublic(member)),
  }))
  .toSorted((a, b) => a.tagName.localeCompare(b.tagName, 'en'));

const union = (names) => names.map((name) => `'${name}'`).join(' | ') || 'never';
const perTag = (typeOf) => elements.map((element) => `  '${element.tagName}': ${typeOf(element)};`).join('\n');
const attributeOnly = ({ attributes }) => attributes.filter(({ name, fieldName }) => name !== fieldName);

writeFileSync(
  'src/browser/frameworks/tags.ts',
  `// Generated from custom-elements.json by \`npm run manifest\`.

interface TagProperties {
${perTag(({ fields }) => union(fields.filter(({ readonly }) => !readonly).map(({ name }) => name)))}
}

/** The attributes that are spelled otherwise than their property. */
interface TagAttributes {
${perTag(
  (element) =>
    `{ ${attributeOnly(element)
      .map(({ name, type }) => `'${name}'?: ${type?.text === 'boolean' ? 'boolean' : 'string'}`)
      .join('; ')} }`,
)}
}

export interface TagEvents {
${perTag(({ events }) => union(events.map(({ name }) => name)))}
}

export type Tag = keyof TagProperties;
export type TagProps<T extends Tag> = TagAttributes[T] &
  Partial<Pick<HTMLElementTagNameMap[T], TagProperties[T] & keyof HTMLElementTagNameMap[T]>>;
`,
);

const tags = elements.map(({ tagName, description, attributes }) => ({
  name: tagName,
  description,
  attributes: attributes.map(({ name, description: text }) => ({ name, description: text })),
}));
writeFileSync('html-custom-data.json', `${JSON.stringify({ version: 1.1, tags }, null, 2)}\n`);

const code = (text) => (text ? `\`${oneLine(text)}\`` : '');
// Nearly all are optional, and the namespace of an import means nothing to a reader.
const typeName = (type) => type?.text.replace(/ \| undefined$|\bMcp\./g, '');
function table(headings, items = [], cellsOf = ({ name }) => [code(name) || '(default)']) {
  const row = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  const rows = items.map((item) => row([...cellsOf(item), oneLine(item.description)]));
  const head = [...headings, 'Description'];
  return rows.length ? [row(head), row(head.map(() => '---')), ...rows].join('\n') : [];
}

const sections = elements.flatMap((element) =>
  [
    `## \`<${element.tagName}>\``,
    oneLine(element.description),
    table(['Property', 'Attribute', 'Type'], element.fields, ({ name, attribute, type }) =>
      [name, attribute, typeName(type)].map(code),
    ),
    table(['Method'], element.methods, ({ name, parameters = [] }) => [
      code(`${name}(${parameters.map((each) => each.name).join(', ')})`),
    ]),
    table(['Event'], element.events),
    table(['Slot'], element.slots),
    table(['Part'], element.cssParts),
  ].flat(),
);
const intro =
  'Generated from `custom-elements.json` by `npm run manifest`. Events bubble, are composed and carry `detail`.';
writeFileSync('docs/elements.md', `${['# Element reference', intro, ...sections].join('\n\n')}\n`);
