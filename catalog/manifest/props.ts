// Which of an element's attributes and properties an agent may set, and with what.
import type { PropSchema } from '../../src/a2ui/prop-schema.js';
import { parseOr } from '../../src/json/values.js';
import { briefly } from './comments.js';
import { type Verdict, judgeSetting } from './safety.js';
import type { Declaration, Member } from './types.js';

/** One thing that can be set on an element. */
export interface Setting extends Verdict {
  property?: string;
  attribute?: string;
}

export const camelCase = (name: string): string =>
  name.replace(/[^\p{L}\p{N}]+(.?)/gu, (_, first: string) => first.toUpperCase());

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
    const verdict = declared && judgeSetting(declared, attribute ? [member, attribute] : [member], tag);
    if (!verdict) return;
    const schema = { ...verdict.schema, description: briefly(member) ?? (attribute && briefly(attribute)) };
    settings.set(camelCase(member.name), { ...verdict, schema, property, attribute: attribute?.name });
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
