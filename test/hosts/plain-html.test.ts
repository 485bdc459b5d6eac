import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { after, before, describe, it } from 'node:test';
import { build } from 'vite';
import { launch, openPage, SHOWN, testBrowser } from '../support/browser.js';
import { call, say } from '../support/scripted-agent.js';
import { serve } from '../support/serve.js';
import { agentRoute, surface } from './agent.harness.js';
import { ROOT } from './package.harness.js';

const CHAT = '<agent-chat endpoint="/agent"></agent-chat>';
const script = (src) => `<script type="module" src="${src}"></script>`;
const KIT = script('/cdn/agentic-elements.js');
const MARKDOWN = '## Plan\n\n$$x^2$$ <kbd>Ctrl</kbd> &copy;\n\n| a |\n| :-: |\n| b |\n\n```js\nconst days = 3;\n```';
const COMPONENTS = [
  { id: 'root', component: 'Column', children: ['note', 'icon', 'chart', 'table'] },
  { id: 'note', component: 'Text', text: 'Drawn **well**' },
  { id: 'icon', component: 'Icon', name: 'star' },
  {
    id: 'chart',
    component: 'Chart',
    variant: 'bar',
    x: 'day',
    data: [{ day: 'Mon', cost: 1 }],
    series: [{ key: 'cost' }],
  },
  { id: 'table', component: 'Table', columns: [{ key: 'a', label: 'A' }], rows: [{ a: 1 }] },
];
const EVENTS = [say(MARKDOWN), surface(COMPONENTS)];
const agent = agentRoute(() => EVENTS);

describe('in plain HTML', () => {
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser?.close());

  async function open(t, routes, headers) {
    const server = await serve({ '/agent': agent, ...routes }, headers);
    t.after(server.close);
    const opened = await openPage(browser, server.url);
    t.after(() => opened.page.close());
    return opened;
  }

  async function showsEverything({ page, errors }) {
    await (await page.waitForSelector('>>> textarea', SHOWN)).type('Hello\n');
    for (const selector of ['h2', 'math', 'kbd', 'pre span', 'strong', 'canvas', 'svg path'])
      await page.waitForSelector(`>>> ${selector}`, SHOWN);
    assert.deepEqual(errors, []);
  }

  it('works from another origin, pinned by its integrity hashes', async (t) => {
    const cdn = await serve({});
    t.after(cdn.close);
    const { integrity } = JSON.parse(await readFile(join(ROOT, 'dist/cdn/integrity.json'), 'utf8'));
    const pinned = Object.fromEntries(
      Object.entries(integrity).map(([file, hash]) => [new URL(file, `${cdn.url}/cdn/`), hash]),
    );
    const opened = await open(t, {
      '/': `<script type="importmap">${JSON.stringify({ integrity: pinned })}</script>${script(`${cdn.url}/cdn/agentic-elements.js`)}${CHAT}`,
    });
    await showsEverything(opened);
    assert.deepEqual(
      opened.requests.filter((url) => url.startsWith(cdn.url) && !pinned[url]),
      [],
    );
  });

  it('works from file:// as one classic script', async (t) => {
    const folder = await mkdtemp(join(tmpdir(), 'agentic-elements-'));
    t.after(() => rm(folder, { recursive: true }));
    await cp(join(ROOT, 'dist/cdn/agentic-elements.iife.js'), join(folder, 'kit.js'));
    const events = JSON.stringify([{ type: 'RUN_STARTED' }, ...EVENTS, { type: 'RUN_FINISHED' }]);
    await writeFile(
      join(folder, 'index.html'),
      `<meta charset="utf-8"><script src="kit.js"></script><agent-chat></agent-chat><script>
      document.querySelector('agent-chat').agent = new AgenticElements.AgentClient({ transport: { async *run() { yield ${events}; } } });
    </script>`,
    );
    await showsEverything(await openPage(browser, pathToFileURL(join(folder, 'index.html')).href));
  });

  it('breaks no rule of a strict policy', async (t) => {
    const page = `<script src="/watch.js"></script>${KIT}<form id="f"><input name="city"></form>
      <agent-provider endpoint="/agent" persist="local" storage-key="a"><agent-threads></agent-threads><agent-chat></agent-chat>
      <agent-tool name="fill" for="f"></agent-tool><agent-inspector></agent-inspector></agent-provider>`;
    const opened = await open(
      t,
      {
        '/': page,
        '/watch.js': `window.violations = []; for (const type of ['securitypolicyviolation', 'a2ui-error', 'agent-error']) addEventListener(type, (e) => violations.push(e.violatedDirective ?? e.detail.message));`,
        '/agent': agentRoute(({ messages }) => (messages.length > 1 ? EVENTS : [call('fill', { city: 'Hue' })])),
      },
      {
        'content-security-policy':
          "default-src 'self'; require-trusted-types-for 'script'; trusted-types lit-html dompurify 'allow-duplicates'",
      },
    );
    await showsEverything(opened);
    for (const tab of await opened.page.$$('>>> [role=tab]')) await tab.click();
    assert.equal(await opened.page.$eval('form input', (input) => input.value), 'Hue');
    assert.deepEqual(await opened.page.evaluate('violations'), []);
  });

  it('reports a chunk that fails to load, shows the text, and tries again', async (t) => {
    const { page } = await open(t, { '/': `${KIT}${CHAT}` });
    await page.waitForSelector('>>> textarea', SHOWN);
    const chunks = join(ROOT, 'dist/cdn');
    const isParser = (url) =>
      /\/cdn\/.*\.js$/.test(url) && readFileSync(join(chunks, basename(url)), 'utf8').includes('blockTokens');
    await page.evaluate(`window.codes = []; addEventListener('agent-error', (e) => codes.push(e.detail.code))`);
    let failing = true;
    await page.setRequestInterception(true);
    page.on('request', (request) => (failing && isParser(request.url()) ? request.abort() : request.continue()));
    await page.type('>>> textarea', 'Hello\n');
    await page.waitForSelector('::-p-text(## Plan)', SHOWN);
    await page.waitForFunction(`codes.includes('CHUNK_LOAD_FAILED')`);
    failing = false;
    await page.$eval('agent-chat', (chat) => chat.send('Again'));
    if (testBrowser === 'firefox') {
      // It asks for a failed module again only after a reload.
      await page.reload();
      await (await page.waitForSelector('>>> textarea', SHOWN)).type('Hello\n');
    }
    await page.waitForSelector('>>> h2', SHOWN);
  });

  it('is fetched once when its address has a query', async (t) => {
    const opened = await open(t, { '/': `${script('/cdn/agentic-elements.js?v=2')}${CHAT}` });
    await showsEverything(opened);
    assert.equal(opened.requests.filter((url) => url.includes('/agentic-elements.js')).length, 1);
  });

  it('survives loading twice, and leaves the page and its styles alone', async (t) => {
    const opened = await open(t, {
      '/': `${KIT}<script src="/cdn/agentic-elements.iife.js"></script><button class="button">Mine</button>${CHAT}`,
    });
    await showsEverything(opened);
    assert.equal(await opened.page.evaluate('document.styleSheets.length + document.adoptedStyleSheets.length'), 0);
  });

  it('upgrades server-rendered tags, with properties set before the script came', async (t) => {
    const early = `<script>document.querySelector('agent-chat').messages = [{ id: 'a', role: 'assistant', content: 'Set **early**' }]</script>`;
    const { page, errors } = await open(t, { '/': `${CHAT}${early}${KIT}` });
    await page.waitForSelector('>>> strong', SHOWN);
    assert.deepEqual(errors, []);
  });

  it('has the tools and context under a provider ready for a message sent at load', async (t) => {
    const requests = [];
    const { page, errors } = await open(t, {
      '/agent': agentRoute((input) => (requests.push(input), [say('Ready')])),
      '/': `<agent-provider endpoint="/agent"><agent-chat></agent-chat><agent-tool for="f"></agent-tool><agent-tool></agent-tool>
        <agent-context description="Form" for="f"></agent-context></agent-provider><form id="f" toolname="fill"><input name="city" value="Hue"></form>
        <script>Object.assign(document.querySelectorAll('agent-tool')[1], { name: 'early', handler() {} })</script>
        <script type="module">import '/cdn/agentic-elements.js'; document.querySelector('agent-chat').send('Hi');</script>`,
    });
    await page.waitForSelector('::-p-text(Ready)', SHOWN);
    const [{ tools, context }] = requests;
    assert.deepEqual(tools.map(({ name }) => name).toSorted(), ['early', 'fill']);
    assert.deepEqual([context, errors], [[{ description: 'Form', value: '{"city":"Hue"}' }], []]);
  });

  it('lives beside @a2ui/lit under a prefix', async (t) => {
    const entry = join(ROOT, 'test/hosts/beside-a2ui-lit.harness.ts');
    const { output } = await build({
      configFile: false,
      logLevel: 'error',
      build: { write: false, rolldownOptions: { input: entry, output: { codeSplitting: false } } },
    });
    const opened = await open(t, {
      '/': `${script('/app.js')}<my-agent-chat endpoint="/agent"></my-agent-chat>`,
      '/app.js': output[0].code,
    });
    await showsEverything(opened);
    assert.deepEqual(
      await opened.page.evaluate(
        `['a2ui-surface', 'my-a2ui-surface'].map((tag) => 'process' in customElements.get(tag).prototype)`,
      ),
      [false, true],
    );
  });
});
