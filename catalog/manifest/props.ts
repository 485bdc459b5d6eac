// Which of an element's attributes and properties an agent may set, and with what.
import type { PropSchema } from '../../src/a2ui/prop-schema.js';
import { parseOr } from '../../src/json/values.js';
import type { Declaration, Documented, Member } from './types.js';

/** One thing that can be set on an element. */
export interface Setting {
  schema: PropSchema;
  property?: string;
  attribute?: string;
}

/** Names that loosen a guard, submit elsewhere, or reach into the page, whatever their type. */
const NEVER =
  /^(is|id|slot|part|exportparts|class( name)?|role|dir|lang|for|html for|from|anchor|target|rel|download|autofocus|tab ?index|form|form ?(action|method|target|enctype|no ?validate)|action|component|weight|checks|accessibility|metadata|catalog id|constructor|proto|prototype|children|a2ui)$|\b(unsafe|trusted|sanitize|sandbox|scripts?|nonce|csp|html)\b/;
/** Words in the name of a text that would be run, parsed or applied as a style. */
const ACTIVE_NAME =
  /^on|^allow$|html|css|\b(markup|markdown|svg|srcdoc|srcset|styles?|stylesheet|js|javascript|template|pattern|selector|referrerpolicy|ping|colou?r|background|fill|stroke|width|height)\b/;
const ACTIVE_TEXT = /\b(html|innerhtml|markup|svg|css|stylesheet|javascript|script|iframe)\b/i;
/** Elements that load a document, for which no address is safe. */
const EMBEDS = /include|frame|embed|script|style|html|svg|import/;
const LINK = /\b(href|link|to)$/;
const ADDRESS = /\b(src|source|url|uri|image|img|poster|thumbnail|avatar|photo|picture|logo|endpoint)s?$/;

export const camelCase = (name: string): string =>
  name.replace(/[^\p{L}\p{N}]+(.?)/gu, (_, first: string) => first.toUpperCase());

const wordsOf = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[-_]+/g, ' ')
    .trim()
    .toLowerCase();

const sentencesOf = ({ summary, description }: Documented): string[] =>
  (summary || description || '')
    .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/\s+/g, ' ')
    .trim()
    .split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e)\.) /);

/** The first sentence of a doc comment, since the page pays for every word on every run. */
export const briefly = (documented: Documented): string | undefined =>
  sentencesOf(documented)[0]!.replaceAll('`', '') || undefined;

const literalOf = (text = ''): unknown => parseOr(text.replace(/^'(.*)'$/, '"$1"'), undefined);

/** The schema of a TypeScript type, if it is made of primitives, literals and lists of them. */
function schemaOf(type: string): PropSchema | undefined {
  const list = /^(?:readonly )?(?:(\w+)\[\]|\(([^()]*)\)\[\]|(?:Readonly)?Array<(.*)>)$/.exec(type);
  if (list) {
    const items = schemaOf(list[1] ?? list[2] ?? list[3]!);
    return items && { type: 'array', items };
  }
  const parts = type
    .split('|')
    .map((part) => part.trim())
    .filter((part) => !/^(undefined|null|)$/.test(part));
  if (parts.length === 1 && parts[0] !== type) return schemaOf(parts[0]!);
  const literals = parts.map(literalOf);
  const types = parts.map((part, at) => (literals[at] === undefined ? part.toLowerCase() : typeof literals[at]));
  const known = [...new Set(types)].filter((each) => /^(string|number|boolean)$/.test(each));
  if (!known.length || /[{(<]/.test(type)) return undefined;
  return { type: known.length > 1 ? known : known[0], ...(!literals.includes(undefined) && { enum: literals }) };
}

function schemaFor(member: Member, attribute: Member | undefined): PropSchema | undefined {
  const type = [member.parsedType, member.expandedType, member.type, attribute?.type].find((each) => each?.text)?.text;
  const usual = literalOf(member.default);
  const declared = schemaOf(type?.replace(/\s+/g, ' ').trim() ?? '');
  // An alias such as `Size` says nothing, but a default or an attribute shows what kind of value it is.
  if (declared || !/^\w*$/.test(type ?? '')) return declared;
  return schemaOf(typeof usual) ?? (attribute && { type: 'string' });
}

/** The schema with its URL role, if any. Nothing if the agent must not set this. */
function madeSafe(schema: PropSchema, member: Member, tag: string): PropSchema | undefined {
  const words = wordsOf(member.name);
  const leaf = schema.items ?? schema;
  if (NEVER.test(words)) return undefined;
  if (leaf.enum || !String(leaf.type).includes('string')) return leaf.items ? undefined : schema;
  // "For HTML, use the slot" says that this one is plain text.
  const text = sentencesOf(member)
    .filter((sentence) => !/\bslot\b/.test(sentence))
    .join(' ');
  if (ACTIVE_NAME.test(words) || ACTIVE_TEXT.test(text)) return undefined;
  const role = LINK.test(words) ? 'link' : (ADDRESS.test(words) || /\bUR[LI]s?\b/i.test(text)) && 'media';
  if (!role) return schema;
  if (EMBEDS.test(tag)) return undefined;
  const address: PropSchema = { type: 'string', a2ui: role };
  return schema.items ? { type: 'array', items: address } : address;
}

const isSettable = (member: Member): boolean =>
  member.kind === 'field' &&
  (member.privacy ?? 'public') === 'public' &&
  !(member.static || member.readonly || member.deprecated || /^[_#]/.test(member.name)) &&
  // What a base class leaves undocumented is its own plumbing.
  !(member.inheritedFrom && !briefly(member));

/** An element's safe settings, by prop name. */
export function settingsOf({ members = [], attributes = [] }: Declaration, tag: string): Map<string, Setting> {
  const settings = new Map<string, Setting>();
  const add = (member: Member, attribute: Member | undefined, property?: string): void => {
    const declared = schemaFor(member, attribute);
    const documented = briefly(member) || !attribute ? member : { ...attribute, name: member.name };
    // The attribute's name may give away what the property's does not.
    const asAttribute = declared && attribute ? madeSafe(declared, attribute, tag) : declared;
    const schema = asAttribute && madeSafe(asAttribute, documented, tag);
    if (!schema) return;
    const setting = { schema: { ...schema, description: briefly(documented) }, property, attribute: attribute?.name };
    settings.set(camelCase(member.name), setting);
  };
  const fieldOf = (attribute: Member): Member | undefined =>
    members.find(({ name }) => name === (attribute.fieldName ?? camelCase(attribute.name)));
  for (const member of members.filter(isSettable)) {
    const attribute = attributes.find((each) => fieldOf(each) === member);
    add(member, attribute ?? attributes.find(({ name }) => name === member.name), member.name);
  }
  for (const attribute of attributes) if (!fieldOf(attribute) && !attribute.deprecated) add(attribute, attribute);
  return settings;
}
