// The highlighter's own grammars for HTML and XML take exponential time on a tag that has not ended yet.
import type { ShjLanguageData } from '@speed-highlight/core/tokenize';

const tag = {
  match: /<[/!?]?\p{L}(?:"[^"]*"|'[^']*'|[^<>"'])*>/gu,
  sub: [
    { type: 'var', match: /(?<=^<[/!?]?)[^\s/!?>]+/g },
    { type: 'str', match: /"[^"]*"|'[^']*'|(?<==)[^\s"'>]+/g },
    { type: 'class', match: /[^\s"'<>/!?=]+/g },
  ],
};

const embedding = (name: string, language: string) => ({
  match: new RegExp(`<${name}\\b[^<>]*(?<!/)>[^]*?(?=</${name}|$)`, 'gi'),
  sub: [
    { ...tag, match: /^[^>]*>/g },
    { match: /[^]+/g, sub: language },
  ],
});

export default [
  { type: 'cmnt', match: /<!--[^]*?(?:-->|$)/g },
  { type: 'class', match: /<!\[CDATA\[[^]*?(?:\]\]>|$)/g },
  embedding('style', 'css'),
  embedding('script', 'js'),
  tag,
  { type: 'var', match: /&#?\w{1,32};/g },
] as ShjLanguageData;
