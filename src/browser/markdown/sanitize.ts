import createPurifier from 'dompurify';

// An instance of our own, so that hooks and settings of the page's DOMPurify do not reach it.
const purifier = createPurifier();
const ATTRIBUTES = 'href src alt title align colspan rowspan start open dir lang data-held'.split(' ');

/** Parses markup into an inert fragment, which fetches nothing. */
export const sanitize = (markup: string, tags: string[]): DocumentFragment =>
  purifier.sanitize(markup, {
    ALLOWED_TAGS: tags,
    ALLOWED_ATTR: ATTRIBUTES,
    ALLOW_DATA_ATTR: false,
    ALLOW_ARIA_ATTR: false,
    RETURN_DOM_FRAGMENT: true,
  }) ?? new DocumentFragment();

const entities = new Map<string, string>();

/** The characters of a named reference, or the reference itself if HTML has no such name. */
export function decodeEntity(entity: string): string {
  const text = entities.get(entity) ?? sanitize(`<b>${entity}</b>`, ['b']).textContent;
  // HTML also reads the `&not` of `&nothing;`, which markdown does not.
  if (text.length > 2) return entity;
  entities.set(entity, text);
  return text;
}
