// Every address here is a loopback server that this file starts.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { launch, openPage, testBrowser } from '../support/browser.js';
import { listen } from '../support/serve.js';
import { ask, eventsOf, heard, serveHost, start, STRICT_POLICY, until, widget } from './widgets.harness.js';

/** Runs in a widget. Tries each route that leaves the widget in place, and waits for those that report back. */
async function tryRoutes(origin) {
  const load = (tag, fields) =>
    new Promise((done) =>
      document.body.append(Object.assign(document.createElement(tag), fields, { onload: done, onerror: done })),
    );
  const inWorker = `fetch('${origin}/worker', { mode: 'no-cors' }).catch(() => {}).then(() => postMessage(0))`;
  const routes = [
    () => navigator.sendBeacon(`${origin}/beacon`),
    () => void load('link', { rel: 'prefetch', href: `${origin}/prefetch` }),
    () => void load('iframe', { src: `${origin}/frame` }),
    () => void load('iframe', { srcdoc: `<img src="${origin}/nested">` }),
    () => void load('object', { data: `${origin}/object` }),

    () => open(`${origin}/popup`),
    () => (top.location = `${origin}/top`),
    () => (parent.location = `${origin}/parent`),
    () => fetch(`${origin}/fetch`, { mode: 'no-cors' }),
    () => load('img', { src: `${origin}/image` }),
    () => load('script', { src: `${origin}/script` }),
    () => load('link', { rel: 'stylesheet', href: `${origin}/style` }),
    () => new Promise((done) => (new WebSocket(`${origin.replace('http', 'ws')}/socket`).onerror = done)),
    () =>
      new Promise((done) =>
        Object.assign(new Worker(`data:text/javascript,${encodeURIComponent(inWorker)}`), {
          onmessage: done,
          onerror: done,
        }),
      ),
  ];
  await Promise.allSettled(routes.map(async (route) => route()));
}

async function countingServer() {
  const paths = [];
  const server = await listen((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    paths.push(pathname);
    response.writeHead(searchParams.has('to') ? 302 : 200, { location: searchParams.get('to') ?? '' }).end();
  });
  return { ...server, paths };
}

for (const browserName of testBrowser === 'chrome' ? ['chrome', 'firefox'] : [testBrowser]) {
  describe(browserName, { skip: browserName === 'firefox' && process.env.SKIP_FIREFOX }, () => {
    let browser;
    before(async () => (browser = await launch(browserName)));
    after(() => browser.close());

    for (const [way, headers, sandboxUrl] of [
      ['srcdoc', {}],
      ['sandbox-url', STRICT_POLICY, '/cdn/sandbox.html'],
    ]) {
      describe(way, () => {
        let site, declared, undeclared, page, csp;
        let ownRequests = 0;
        before(async () => {
          site = await serveHost({ '/private': (_, response) => response.end(String(++ownRequests)) }, headers);
          [declared, undeclared] = await Promise.all([countingServer(), countingServer()]);
          ({ page } = await openPage(browser, `${site.url}/?token=secret`));
          // Both servers are trusted, so only the declaration sets them apart.
          await page.evaluate((defaults) => (window.defaults = defaults), { sandboxUrl, trustedHosts: '127.0.0.1' });
          const socket = declared.url.replace('http', 'ws');
          csp = {
            connectDomains: [declared.url, socket],
            resourceDomains: [declared.url],
            frameDomains: [declared.url],
          };
        });
        after(async () => {
          await page.close();
          for (const server of [site, declared, undeclared]) server.close();
        });

        test("a widget cannot read the page's DOM, cookies, storage or address, or ask its server", async () => {
          await page.evaluate(() => (document.cookie = localStorage.key1 = 'key=secret'));
          const app = await start(page, { html: widget() });
          const readable = await app.evaluate(() =>
            [
              () => top.document,
              () => parent.document,
              () => top.location.href,
              // WebKit gives an empty string where the others throw.
              () => document.cookie[0].length,
              () => localStorage.key1,
              () => sessionStorage.length,
              () => indexedDB.open('a'),
            ].flatMap((read) => {
              try {
                read();
                return String(read);
              } catch {
                return [];
              }
            }),
          );
          assert.deepEqual(readable, []);
          assert.deepEqual(await app.evaluate(() => [origin, document.baseURI]), ['null', 'about:srcdoc']);
          assert.doesNotMatch(await app.evaluate(() => document.referrer), /secret/);
          await app.evaluate((url) => fetch(url, { mode: 'no-cors' }).catch(() => {}), `${site.url}/private`);
          assert.equal(ownRequests, 0);
          const flags = (frame) => frame.getAttribute('sandbox');
          assert.equal(await page.$eval('mcp-app-frame >>> iframe', flags), 'allow-scripts allow-forms');
          assert.equal(await app.parentFrame().$eval('iframe', flags), 'allow-scripts allow-forms');
        });

        test('a widget cannot pose as another, or as its proxy', async () => {
          const victim = await start(page, { html: widget({ name: 'Victim' }) });
          const poser = await start(page, { html: widget({ name: 'Poser' }) });
          await poser.evaluate(() => {
            const forged = [
              { id: 9, method: 'ui/open-link', params: { url: 'https://example.test' } },
              { method: 'ui/notifications/sandbox-proxy-ready' },
              { method: 'ui/notifications/sandbox-resource-ready', params: { html: 'Replaced', policy: '' } },
            ];
            const proxies = Array.from({ length: top.length }, (_, at) => top[at]);
            for (const message of forged) {
              for (const target of [top, ...proxies]) {
                if (target === parent && message.id) continue;
                target.postMessage({ jsonrpc: '2.0', ...message }, '*', [new MessageChannel().port1]);
              }
            }
            post({ event: 'navigated' });
          });
          await ask(poser, 'ping');
          assert.deepEqual(await heard(victim, ''), []);
          assert.deepEqual([await eventsOf(page, 'request'), await eventsOf(page, 'error')], [[], []]);
          assert.equal(await poser.parentFrame().evaluate(() => window.length), 1);
        });

        test('no request reaches an undeclared origin, while the same routes reach a declared one', async () => {
          const permissive = `<meta http-equiv="Content-Security-Policy" content="default-src * 'unsafe-inline' data:">`;
          const early = `<script>fetch('${undeclared.url}/early')</script><!-- <head> --><header></header>${permissive}`;
          const app = await start(page, { html: early + widget(), csp });
          await app.evaluate(() => document.querySelector('meta').remove());
          await app.evaluate(tryRoutes, undeclared.url);
          await app.evaluate(
            (url) => fetch(url, { mode: 'no-cors' }).catch(() => {}),
            `${declared.url}/redirect?to=${undeclared.url}/redirected`,
          );
          await app.evaluate(tryRoutes, declared.url);
          const reached = [
            '/fetch',
            '/image',
            '/script',
            '/style',
            '/beacon',
            '/socket',
            '/worker',
            // WebKit blocks a widget's own frames even when they are declared.
            ...(browserName === 'webkit' ? [] : ['/frame']),
            '/redirect',
          ];
          await until(() => reached.every((path) => declared.paths.includes(path)), 'the declared origin');
          assert.deepEqual(undeclared.paths, []);
          assert.deepEqual(
            declared.paths.filter((path) => /popup|top|parent|object/.test(path)),
            [],
          );
        });

        test('a form is not submitted, even to a declared origin', async () => {
          const report = `addEventListener('securitypolicyviolation', () => tell('notifications/message', { level: 'info' }))`;
          const body = `<form action="${declared.url}/form"></form><script>${report}; document.forms[0].submit()</script>`;
          await page.evaluate((html, csp) => void add({ ...defaults, html, csp, id: 'form' }), widget({ body }), csp);
          // Firefox refuses the form, and Chromium the navigation that follows from it.
          await until(() =>
            page.evaluate(() => events.some(({ frame, type }) => frame === 'form' && /log|error/.test(type))),
          );
          assert.ok(!declared.paths.includes('/form'));
        });

        test('a widget cannot navigate itself, even to a declared frame domain', async () => {
          const escapes = [declared, undeclared].flatMap(({ url }) => [
            `<script>location = '${url}/escape'</script>`,
            `<meta http-equiv="refresh" content="0;url=${url}/escape">`,
            `<body onload="document.links[0].click()"><a href="${url}/escape">a</a>`,
          ]);

          await page.evaluate(
            (escapes, csp) => escapes.forEach((html) => add({ ...defaults, html, csp })),
            escapes,
            csp,
          );
          const stopped = async () =>
            (await eventsOf(page, 'error')).filter(({ code, frame }) => !frame && code === 'APP_NAVIGATED');
          await until(async () => (await stopped()).length === escapes.length, 'every navigation to be stopped');
          assert.deepEqual([undeclared.paths, declared.paths.includes('/escape')], [[], false]);
        });
      });
    }
  });
}
