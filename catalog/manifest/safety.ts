// A manifest does not say what an element does with a value, so this judges by names, types and comments.
import type { PropSchema } from '../../src/a2ui/prop-schema.js';
import { judgeMedia } from '../../src/browser/url-policy.js';
import { sentencesIn } from './comments.js';
import type { Member } from './types.js';

/** Names that submit elsewhere, reach into the page or mean something to A2UI. */
const RESERVED =
  /^(is|id|slot|part|exportparts|class( name)?|role|dir|lang|for|html for|from|anchor|target|rel|download|autofocus|tab ?index|form|form ?(action|method|target|enctype|no ?validate)|action|outer text|component|weight|checks|accessibility|metadata|catalog id|constructor|proto|prototype|children|a2ui)$/;
/** Words that rule out a setting of any type, since even a switch can turn a text into markup. */
const GUARD_NAME =
  /html|\b(unsafe|danger\w+|trust(ed)?|(un)?saniti[sz]\w+|(un|no )escap\w+|escaped?$|raw|markup|sandbox|scripts?|eval|nonce|csp)\b/;
const GUARD_COMMENT =
  /html|saniti[sz]|\b(markup|(java)?scripts?|unescaped|escap(ed|ing)|(as|is|renders?|contains?) rich text)\b/i;

/** Words for a text that would be run, parsed or applied as a style. */
const ACTIVE_NAME =
  /^on(?!ly|line)|^allow$|css|(style|script)s?$|\b(rich|markdown|svg|xml|mathml|srcdoc|\w*srcset|styles?|stylesheets?|sx|js|expression|handler|callback|template|pattern|selector|referrer ?policy|ping|colou?r|background|fill|stroke|width|height)\b/;
const ACTIVE_COMMENT =
  /\b(svg|css\w*|style ?sheets?|(inline|custom|extra) styles?|style (attribute|string|rules?|declarations?|tag|element)|selector|iframe|eval(uated)?|executed?|js|(code|expression) (to|that) (is )?runs?)\b/i;
const ACTIVE_TYPE =
  /html(?!\w*element)|css|style(info|map|sheet)|script|markup|svg(?!\w*element)|^\w*(function|listener|handler|callback|element|node|object)$/i;

/** Elements that load a document, for which no address is safe. */
const EMBEDS = /include|frame|embed|script|style|html|svg|import/;
const LINK_NAME = /href|\b(links?|permalink|cite|website|homepage|redirect)\b|\bto$/;
const LINK_COMMENT = /\b(links? (to|points|goes)|navigates?|link's)\b/i;
const MEDIA_NAME =
  /src\b|\b(src|sources?|images?|img|poster|thumb(nail)?s?|avatar|photos?|pictures?|logo|cover|favicon|video|audio|endpoint)\b/;
const ADDRESS = /(\buri|url)s?\b/i;
/** What is said of a value that is only ever shown. */
const TEXT_NAME =
  /\b(value|label|text|(sub)?title|(sub)?heading|headline|hint|placeholder|description|caption|summary|message|name|alt|code)s?$/;
const TEXT_COMMENT = /\btext\b/i;

/** "For HTML, use the slot" says that this one is plain text. */
const POINTS_TO_SLOT = /^((if|for|to|when)\b.*\b)?use the\b.*\bslot\b/i;

const HARMLESS = /https?:\S+|\bHTML (attribute|forms?|spec|standard)\b|\bwithout JavaScript\b/g;

const wordsOf = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[-_:.]+/g, ' ')
    .trim()
    .toLowerCase();

export interface Verdict {
  schema: PropSchema;
  /** Nothing says what this text is for, so its values are checked. */
  isUnclear?: boolean;
}

/** Judges one setting by all that its field and its attribute say. Nothing if the agent must not set it. */
export function judgeSetting(schema: PropSchema, sources: Member[], tag: string): Verdict | undefined {
  const names = sources.flatMap(({ name, attribute }) => (attribute ? [name, attribute] : [name])).map(wordsOf);
  const types = sources.map(({ type }) => type?.text ?? '');
  const comment = sources
    .flatMap(({ summary = '', description = '' }) => [summary, description].flatMap(sentencesIn))
    .filter((sentence) => !POINTS_TO_SLOT.test(sentence))
    .join(' ')
    .replace(HARMLESS, '');
  const isNamed = (words: RegExp): boolean => names.some((name) => words.test(name));
  const leaf = schema.items ?? schema;
  if (isNamed(RESERVED) || isNamed(GUARD_NAME) || leaf.items) return undefined;
  if (leaf.enum) return leaf.enum.some((choice) => GUARD_NAME.test(wordsOf(String(choice)))) ? undefined : { schema };
  if (GUARD_COMMENT.test(comment)) return undefined;
  if (!String(leaf.type).includes('string')) return { schema };
  if (isNamed(ACTIVE_NAME) || ACTIVE_COMMENT.test(comment) || types.some((type) => ACTIVE_TYPE.test(type))) {
    return undefined;
  }

  const isText = names.every((name) => TEXT_NAME.test(name));
  const isMedia = !isText && isNamed(MEDIA_NAME);
  const isLink = !isText && isNamed(LINK_NAME);
  const isAddress = isMedia || isLink || (!isText && isNamed(ADDRESS)) || ADDRESS.test([comment, ...types].join(' '));
  if (!isAddress) return { schema, isUnclear: !isText && !TEXT_COMMENT.test(comment) };
  if (EMBEDS.test(tag)) return undefined;
  // In doubt it is media, whose rule is the stricter.
  const isFollowed = !isMedia && (isLink || (LINK_COMMENT.test(comment) && !MEDIA_NAME.test(comment.toLowerCase())));
  const address: PropSchema = { type: 'string', a2ui: isFollowed ? 'link' : 'media' };
  return { schema: schema.items ? { type: 'array', items: address } : address };
}

/** Why an element must not be given `text`. Nothing if it may. */
export function refusalOf(text: string, { schema, isUnclear }: Verdict, mediaHosts?: string): string | undefined {
  if (!isUnclear && (schema.items ?? schema).a2ui !== 'media') return undefined;
  const address = URL.parse(text.replace(/^\s*[/\\]{2}/, 'https://'))?.href ?? '';
  // The URL policy lets any `data:` address load as media, but an unknown element might run a document or an SVG.
  if (/^data:(?!\s*(image\/(?!svg)|audio\/|video\/)).*,/i.test(address)) return 'an address that holds a document';
  if (!isUnclear) return undefined;
  if (/<[a-z][^<]*[\s/>]|\b(url|image-set)\(/i.test(text)) return 'markup or a style';
  const isWithheld = /^(https?|javascript):/.test(address) && judgeMedia(address, mediaHosts).action !== 'load';
  return isWithheld ? 'an address that media-hosts does not allow' : undefined;
}
