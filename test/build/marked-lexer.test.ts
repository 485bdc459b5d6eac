import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { Lexer } from 'marked';
import { trimMarked } from '../../scripts/marked-lexer.js';

const require = createRequire(import.meta.url);
const GITHUB = '| a | b |\n|:-|-:|\n| ~~c~~ | www.example.com |\n\n- [x] me@example.com and https://example.com/(a).';

test('the trimmed lexer reads every CommonMark example as the whole library does', async () => {
  const code = trimMarked(readFileSync(require.resolve('marked'), 'utf8'));
  const trimmed = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  assert.deepEqual(Object.keys(trimmed.Lexer.rules.block), ['gfm']);
  assert.deepEqual(Object.keys(trimmed.Lexer.rules.inline), ['gfm']);
  const { tests, text } = require('commonmark-spec');
  for (const source of [GITHUB, text, ...tests.map(({ markdown }) => markdown.replaceAll('→', '\t'))])
    assert.deepEqual(trimmed.Lexer.lex(source, { gfm: true }), Lexer.lex(source, { gfm: true }));
});
