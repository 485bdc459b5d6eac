import { expect } from 'chai';
import { click, fixture, until } from '../../test/support/dom.js';
import { createMedia } from './media.js';
import { judgeMedia, safeLink } from './url-policy.js';

describe('URL policy', () => {
  it('allows four schemes in links', () => {
    const allowed = ['http://example.org/', 'https://example.org/', 'mailto:a@example.org', 'tel:1'];
    expect(allowed.map(safeLink)).to.deep.equal(allowed);
    expect([' JavaScript:a', 'java\nscript:a', 'data:,a', 'file:///a', 'http://'].filter(safeLink)).to.deep.equal([]);
  });

  it('names each malformed entry of media-hosts once', () => {
    const good = ['self', 'a.test', 'HTTPS://*.b.test:8443/shop/', '[::1]:80', 'bücher.test'];
    const bad = ['a.test;', '.b.test', '*c.test', 'cdn.*.test', '//d.test', 'ftp://e.test', '"f.test"', 'g.test:port'];
    const { warn } = console;
    const named = [];
    console.warn = (message) => named.push(/use "(.*)"\./.exec(message)[1]);
    const mediaHosts = [...good, ...bad].join(' ');
    for (const name of ['a', 'b']) createMedia({ kind: 'image', url: `https://other.test/${name}`, mediaHosts });
    console.warn = warn;
    expect(named).to.eql(bad);
  });

  for (const [url, hosts, action] of [
    ['/a.png', '', 'ask'],
    ['/a.png', 'SELF', 'load'],
    ['//example.org/a', 'self', 'ask'],
    ['https://example.org/a', 'example.net, Example.org', 'load'],
    ['https://example.org@example.net/a', 'example.org', 'ask'],
    ['https://example.org:8443/a', 'example.org', 'ask'],
    ['http://example.org/a', 'https://example.org', 'ask'],
    ['https://cdn.example.org/a', '*.example.org', 'load'],
    ['https://notexample.org/a', '*.example.org', 'ask'],
    ['https://cdn.example.org/a', 'HTTPS://*.Example.org/', 'load'],
    ['http://cdn.example.org/a', 'https://*.example.org', 'ask'],
    ['https://example.org/Shop/a', 'EXAMPLE.org/Shop', 'load'],
    ['https://example.org/shop/a', 'example.org/Shop', 'ask'],
    ['https://example.org/shopper/a', 'example.org/shop', 'ask'],
    ['https://example.org/shop/../other/a', 'https://example.org/shop/', 'ask'],
    ['data:image/png;base64,', '', 'load'],
    ...['..%2F', '%2e%2E%5c', '..;/', 'a%2F..%2F../'].map((up) => [`https://a.test/mine/${up}x`, 'a.test/mine', 'ask']),
    ['https://a.test/mine/a..b%2Fc.png', 'a.test/mine', 'load'],
    ['javascript:a', '*', 'refuse'],
    ['', '*', 'refuse'],
  ]) {
    it(`says ${action} to "${url}" with hosts "${hosts}"`, () =>
      expect(judgeMedia(url, hosts).action).to.equal(action));
  }

  it('requests media only after a click, and says when it is missing', async () => {
    const url = `${location.origin}/missing.png`;
    const media = fixture(createMedia({ kind: 'image', url }));
    expect(media.textContent).to.equal(`Load image from ${location.host}`);
    expect(media.querySelector('img')).to.equal(null);
    await click(media.querySelector('button'));
    await until(() => media.textContent === 'Media unavailable');
    await until(() => performance.getEntriesByName(url).length === 1);
  });
});
