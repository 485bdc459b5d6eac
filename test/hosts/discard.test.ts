import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { widget } from '../mcp/widgets.harness.js';
import { launch, openPage } from '../support/browser.js';
import { say } from '../support/scripted-agent.js';
import { serve } from '../support/serve.js';
import { agentRoute } from './agent.harness.js';
import { countResources } from './discard.harness.js';

const PAGE = `<!doctype html><html lang="vi"><script>__name = (value) => value; (${countResources})()</script>
  <script type="module" src="/cdn/agentic-elements.js"></script><form id="form"><input name="city"></form>
  <agent-provider endpoint="/agent" persist="tab" storage-key="a"></agent-provider>`;
const ANSWER = [
  { type: 'REASONING_MESSAGE_CHUNK', messageId: 'r', delta: 'Thinking' },
  say('**Bold**, $$x$$, <b>raw</b> and ![](/a.png)\n\n```js\nlet a;\n```', 'a'),
];

const columns = [{ key: 'n', label: 'N' }];
const parts = [
  { component: 'List', children: { componentId: 'row', path: '/rows' } },
  { component: 'Text', text: '# A **title**' },
  { component: 'Text', text: { '@call': 'neverAnswered' } },
  { component: 'ChoicePicker', options: [{ label: 'A', value: 'a' }], value: [] },
  { component: 'Tabs', tabs: [{ title: 'Tab', child: 'row' }] },
  { component: 'Modal', trigger: 'row', content: 'row' },
  { component: 'Table', columns, rows: { '@path': '/rows' } },
  { component: 'Chart', data: [{ n: 1 }], x: 'n', series: columns },
  { component: 'Code', code: 'let a', language: 'js' },
].map((part, index) => ({ id: `p${index}`, ...part }));
const root = { id: 'root', component: 'Column', children: parts.map(({ id }) => id) };
const row = { id: 'row', component: 'TextField', label: 'Row' };
const dataModel = { rows: Array.from({ length: 400 }, (_, n) => ({ n })) };
const surface = (...components) => [{ version: '1.0', createSurface: { components, dataModel } }];

/** For each element, the properties that it gets in turn. Some are put to work, with `inUse`. */
const ELEMENTS = {
  'agent-chat': {
    kinds: [{}, { endpoint: '/agent' }, { layout: 'popup', open: true }],
    inUse: { innerHTML: '<agent-threads slot="threads"></agent-threads>' },
  },
  'agent-provider': {
    kinds: [{ endpoint: '/agent' }, { endpoint: '/agent', persist: 'local', storageKey: 'b', generativeUi: true }],
  },
  'agent-tool': { kinds: [{ name: 'fill', for: 'form' }, { name: 'act' }] },
  'agent-context': { kinds: [{ for: 'form' }, { value: 1 }] },
  'agent-threads': {},
  'agent-inspector': {},
  'a2ui-surface': {
    kinds: [{ messages: surface({ ...row, id: 'root' }) }],
    inUse: { messages: surface(root, row, ...parts) },
  },
  'mcp-app-frame': { kinds: [{ html: widget(), loading: 'lazy' }], inUse: { loading: 'eager' } },
};

/** Runs in the page, under a provider that stays. Most elements are cut off while they start. */
async function mountAndDiscard(tag, { kinds = [{}], inUse }, count) {
  const provider = document.querySelector('agent-provider');
  window.discarded = [];
  for (let at = 0; at < count; at++) {
    const works = at < kinds.length || at % 41 === 0;
    const element = Object.assign(document.createElement(tag), kinds[at % kinds.length], works && inUse);
    provider.append(element);
    await element.updateComplete;
    if (works && element.html) await element.request('ping');
    else if (works) await (element.send ? element : (element.agent ?? provider.agent)).send('Hi');
    if (works || at % 50 === 5) await new Promise(requestAnimationFrame);
    element.remove();
    window.discarded.push(new WeakRef(element));
  }
}

let browser, server;
before(async () => {
  [browser, server] = await Promise.all([launch('chrome'), serve({ '/': PAGE, '/agent': agentRoute(() => ANSWER) })]);
});
after(() => (server.close(), browser.close()));

/** What 200 elements leave beyond what the first few did, which loaded the code. */
async function leftBy(tag, setup, prepare?) {
  const { page, errors } = await openPage(browser, server.url);
  if (prepare) await page.evaluate(prepare);
  const devtools = await page.createCDPSession();
  async function measure() {
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await devtools.send('HeapProfiler.collectGarbage');
    const { jsEventListeners: listeners } = await devtools.send('Memory.getDOMCounters');
    const elements = await page.evaluate(() => window.discarded.filter((each) => each.deref()).length);
    return { listeners, elements, ...(await page.evaluate(() => window.resources())) };
  }
  await page.evaluate(mountAndDiscard, tag, setup, setup.kinds?.length ?? 1);
  const first = await measure();
  await page.evaluate(mountAndDiscard, tag, setup, 200);
  let left;
  // Chunks that are still loading hold the elements that asked for them.
  for (let tries = prepare ? 1 : 40; tries && !isDeepStrictEqual(left, {}); tries--) {
    const now = await measure();
    const allowed = { listeners: first.listeners, observers: first.observers };
    left = Object.fromEntries(Object.entries(now).filter(([name, count]) => count > (allowed[name] ?? 0)));
  }
  await page.close();
  assert.deepEqual(errors, []);
  return left;
}

for (const [tag, setup] of Object.entries(ELEMENTS)) {
  test(`200 <${tag}> leave no listener, observer, timer, frame or element`, async () => {
    assert.deepEqual(await leftBy(tag, setup), {});
  });
}

test('an element that leaks is found out', async () => {
  const left = await leftBy('leaky-element', {}, () => {
    class Leaky extends HTMLElement {
      connectedCallback() {
        addEventListener('resize', () => this);
        new ResizeObserver(() => {}).observe(document.body);
        setTimeout(() => {}, 5000);
        if (!window.length) document.body.append(document.createElement('iframe'));
      }
    }
    customElements.define('leaky-element', Leaky);
  });
  assert.deepEqual(Object.keys(left), ['listeners', 'elements', 'timers', 'observers', 'frames']);
});
