import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { fuzzOptions } from '../../test/support/fuzz.js';
import { buildPolicy } from './policy.js';

const page = { pageHost: 'app.shop.test' };
const connect = (entry, options = {}) => buildPolicy({ connectDomains: [entry] }, { ...page, ...options });
const parse = (text) => text.split(';').map((directive) => directive.trim().split(/\s+/));
const directivesOf = (text) => Object.fromEntries(parse(text).map(([name, ...sources]) => [name, sources]));

test('a widget that declares nothing gets no network, and never the page itself', () => {
  const sources = new Set(Object.values(directivesOf(buildPolicy(undefined, page).text)).flat());
  assert.deepEqual(sources, new Set(["'none'", "'unsafe-inline'", "'unsafe-eval'", 'blob:', 'data:']));
  const strict = directivesOf(buildPolicy({}, { ...page, strict: true }).text);
  assert.deepEqual(strict['script-src'], ["'unsafe-inline'"]);
  assert.deepEqual([strict['connect-src'], strict['worker-src']], [["'none'"], ["'none'"]]);
});

test('well-formed sources pass, in their normal form', () => {
  for (const [entry, source] of [
    ['api.example.com', 'https://api.example.com'],
    ['HTTPS://API.Example.com:8443/V1/a%20b', 'https://api.example.com:8443/V1/a%20b'],
    ['wss://*.example.com', 'wss://*.example.com'],
    ['cdn.example.com/@scope/pkg@1.2/', 'https://cdn.example.com/@scope/pkg@1.2/'],
  ]) {
    assert.deepEqual(connect(entry).csp, { connectDomains: [source] });
  }
});

test('all else is dropped with a reason', () => {
  const entries = `* *.com https: data: 'self' 'nonce-a' 'unsafe-eval' a.com;script-src a.com,b.com a.com:* a.com:0
    a.com:65536 a.com. a..com -a.com a-.com a.*.com a_b.com u:p@a.com a.com?q a.com#f a.com/%zz a.com/a;b a.com\\b
    http://a.com ws://a.com ftp://a.com [::1] bücher.de \u212Aa.com intranet localhost x.localhost 127.0.0.1 10.0.0.1
    1.0x7f app.shop.test APP.shop.test:8443 *.shop.test ${'a'.repeat(64)}.com ${'abc.'.repeat(64)}com a.com/${'a'.repeat(512)}`;
  for (const entry of [...entries.split(/\s+/), '', ' a.com', 'a.com\n', 'a.com b.com', 7, null, ['a.com'], {}]) {
    const { csp, dropped } = connect(entry);
    assert.deepEqual([csp, dropped.length], [{}, 1], String(entry));
  }
  assert.match(buildPolicy({ frameDomains: ['wss://a.com'] }, page).dropped[0].reason, /WebSocket/);
  assert.match(buildPolicy({ frameDomains: 'a.com' }, page).dropped[0].reason, /list/);
});

test('trusted-hosts admits only what it names, and plain http only on loopback', () => {
  const passes = (entry) => !connect(entry, { trustedHosts: 'LocalHost 127.0.0.1:81 app.shop.test' }).dropped.length;
  assert.ok(['http://localhost:5', 'ws://127.0.0.1:81', 'app.shop.test'].every(passes));
  assert.ok(!['http://127.0.0.1:82', 'http://127.0.0.1', 'http://app.shop.test', '*.shop.test'].some(passes));
});

test('a long list is cut at the limit', () => {
  const { csp, dropped } = buildPolicy({ frameDomains: Array.from({ length: 100_000 }, (_, n) => `h${n}.com`) }, page);
  assert.deepEqual([csp.frameDomains.length, dropped.length], [64, 1]);
  assert.match(connect(`a.com/${'a'.repeat(507)}`).dropped[0].reason, /limit of 512/);
});

test('no domain string adds a directive, or any source but its own', () => {
  const REACH = {
    connectDomains: ['connect-src'],
    resourceDomains: ['script-src', 'style-src', 'img-src', 'media-src', 'font-src'],
    frameDomains: ['frame-src'],
    baseUriDomains: ['base-uri'],
  };
  const piece = fc.oneof(
    fc.constantFrom(
      ...`https:// wss:// *. a.com .b :443 / /x %3b %2 ; , ' " * @ \\ ? # < & script-src 'self'`.split(' '),
    ),
    fc.constantFrom(' ', '\t', '\n', '\r', '\f', '\0', '\u00A0', '\u2028'),
    fc.string({ unit: 'binary', maxLength: 2 }),
  );
  const noise = fc.array(piece, { maxLength: 3 }).map((pieces) => pieces.join(''));
  const entry = fc.oneof(
    fc.webUrl(),
    noise,
    fc.tuple(noise, fc.domain(), noise).map((parts) => parts.join('')),
  );
  const base = parse(buildPolicy({}, page).text);
  let accepted = 0;
  fc.assert(
    fc.property(fc.constantFrom(...Object.keys(REACH)), entry, (list, text) => {
      const policy = buildPolicy({ [list]: [text] }, page);
      const source = policy.csp[list]?.[0];
      if (!source) return assert.deepEqual([parse(policy.text), policy.dropped.length], [base, 1]);
      accepted++;
      assert.match(source, /^(https|wss):\/\/(\*\.)?[^\s;,'"*<>&\\]+$/);
      assert.ok([text, `https://${text}`].some((each) => each.toLowerCase() === source.toLowerCase()));
      const withSource = (words) => [...words.filter((word) => word !== "'none'"), source];
      assert.deepEqual(
        parse(policy.text),
        base.map((words) => (REACH[list].includes(words[0]) ? withSource(words) : words)),
      );
    }),
    fuzzOptions(500),
  );
  assert.ok(accepted > fuzzOptions(500).numRuns / 20);
});
