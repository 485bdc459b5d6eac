import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { getRequestListener } from '@hono/node-server';
import { MAX_UI_CORRECTIONS } from '../../src/limits.js';
import { createAgentHandler } from '../../src/server/index.js';
import { driveChat } from '../demo/chat.js';
import { launch, openPage } from '../support/browser.js';
import { serve } from '../support/serve.js';
import { Model, agUiRoute, aiSdkRoute, copilotKitRoute } from './backends.harness.js';

const browser = await launch();
after(() => browser.close());

const SCRIPT = `
  import { registerComponent } from '/cdn/agentic-elements.js';
  window.faults = [];
  addEventListener('securitypolicyviolation', (event) => faults.push(event.violatedDirective));
  addEventListener('agent-error', ({ detail }) => faults.push(detail.code ?? detail.error.code));
  window.register = (name) => void registerComponent({
    name,
    description: 'A score in stars.',
    props: { type: 'object', properties: { stars: { type: 'number', maximum: 5 } }, required: ['stars'] },
    view: ({ stars }) => stars + ' stars',
  });
  register('Rating');`;

async function open(t, route, attributes = 'generative-ui') {
  const server = await serve(
    {
      '/': `<script type="module" src="/page.js"></script><agent-chat endpoint="/api" ${attributes}></agent-chat>`,
      '/page.js': SCRIPT,
      ...Object.fromEntries(['/api', '/api/info', '/api/agent/default/run'].map((path) => [path, route])),
    },
    { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" },
  );
  const { page, errors } = await openPage(browser, server.url);
  page.setDefaultTimeout(15_000);
  t.after(async () => {
    await page.close();
    server.close();
    assert.deepEqual(errors, []);
  });
  return {
    ...driveChat(page),
    page,
    send: (words = 'Draw') => page.$eval('agent-chat', (chat, words) => chat.send(words), words),
    faults: () => page.evaluate(() => faults),
    surfaces: (count) => page.waitForFunction((n) => document.querySelectorAll('a2ui-surface').length === n, {}, count),
    field: () => page.waitForSelector('a2ui-surface >>> input', { visible: true }),
  };
}

function gate() {
  let release;
  return [new Promise((resolve) => (release = resolve)), release];
}

const text = (id, words) => ({ id, component: 'Text', text: words });
const column = (...children) => ({ id: 'root', component: 'Column', children });
const call = (components, dataModel?) => [{ surfaceId: 's', components, dataModel }];
const field = { id: 'name', component: 'TextField', label: 'Name', value: { '@path': '/name' } };
const action = { event: { name: 'book', context: { guest: { '@path': '/name' } } } };
const button = [{ id: 'go', component: 'Button', child: 'label', action }, text('label', 'Book it')];

for (const [protocol, routeFor] of [
  ['ag-ui', agUiRoute],
  ['ai-sdk', aiSdkRoute],
  ['copilotkit', (model) => copilotKitRoute(model, { generativeUI: false })],
]) {
  test(`${protocol}: draws mid-stream, has a mistake corrected, and returns an action`, async (t) => {
    const [paused, release] = gate();
    const [{ components }] = call([column('score', 'name', 'go'), { id: 'score', component: 'Rating', stars: 4 }]);
    const start = `{"surfaceId":"s","components":${JSON.stringify(components).slice(0, -1)}`;
    const rest = `,${JSON.stringify([field, { id: 'go', component: 'Knob' }]).slice(1)}}`;
    const model = new Model([...start.match(/.{1,7}/g), paused, rest], call(button));
    const chat = await open(t, await routeFor(model), `generative-ui protocol="${protocol}"`);
    await chat.ask('A form, please');
    await chat.see('4 stars');
    assert.match(JSON.stringify(model.seen[0].tools), /Rating\{stars:number\(\.\.5\)\} A score in stars/);

    release();
    await chat.see('Book it');
    await chat.status('idle');
    assert.match(model.seen[1].last, /Component "go" \(Knob\): there is no component "Knob"/);
    assert.equal(model.seen.length, 2);
    await chat.surfaces(1);

    await (await chat.field()).type('Ada');
    await chat.press('Book it');
    await chat.see('guest: Ada');
    await chat.status('idle');
    assert.equal(model.seen[2].last, 'Book it\nguest: Ada\n(action "book" on "s")');
    assert.deepEqual(await chat.faults(), []);
  });
}

test('an update keeps what was typed, and all comes back after a reload with no new run', async (t) => {
  const model = new Model(
    call([column('name', 'status'), field, text('status', { path: '/status' })], '{"name":"","status":"First"}'),
    call([column('name', 'status', 'more'), text('more', 'Added')], { name: '', status: 'Second' }),
  );
  const chat = await open(t, agUiRoute(model), 'generative-ui persist="tab" storage-key="k"');
  await chat.send();
  await chat.see('First');
  await (await chat.field()).type('Ada');
  await chat.send();
  await Promise.all(['Second', 'Added', 'Updated the view above.'].map(chat.see));
  assert.equal(await (await chat.field()).evaluate((input) => input.value), 'Ada');
  assert.ok(await (await chat.field()).evaluate((input) => input.matches(':focus')));

  await chat.page.$eval('agent-chat', (chat) => chat.agent.thread.save());
  await chat.page.reload();
  await Promise.all(['Second', 'Added'].map(chat.see));
  await chat.surfaces(1);
  assert.equal(model.seen.length, 2);
});

test('regenerating takes an update back', async (t) => {
  const model = new Model(call([text('root', 'Original')]), call([text('root', 'Changed')]));
  const chat = await open(t, agUiRoute(model));
  await chat.send();
  await chat.send();
  await chat.see('Changed');
  await chat.page.$eval('agent-chat', (chat) => chat.agent.regenerate());
  await chat.see('Original');
});

test('corrections are bounded, broken JSON included, and start afresh with the next message', async (t) => {
  const bad = call([{ id: 'root', component: 'Knob' }]);
  const model = new Model(bad, ['{"surfaceId":"s","components":[}'], ...Array(20).fill(bad));
  const chat = await open(t, agUiRoute(model));
  await chat.send();
  assert.equal(model.seen.length, 1 + MAX_UI_CORRECTIONS);
  assert.deepEqual(await chat.faults(), ['UI_NOT_CORRECTED']);
  await chat.see('could not be built');
  await chat.send();
  assert.equal(model.seen.length, 2 * (1 + MAX_UI_CORRECTIONS));
});

test('ai-sdk: broken JSON, which the route answers, is corrected and leaves no trace', async (t) => {
  const broken = ['{"components":[}'];
  const model = new Model(broken, call([text('root', 'Mended')]), ...Array(20).fill(broken));
  const chat = await open(t, aiSdkRoute(model), 'generative-ui protocol="ai-sdk"');
  await chat.send();
  await chat.see('Mended');
  assert.match(model.seen[1].last, /JSON/);
  await chat.page.waitForSelector('agent-chat >>> p:is(.failed, .building)', { hidden: true });
  await chat.send();
  assert.equal(model.seen.length, 2 + 1 + MAX_UI_CORRECTIONS);
  assert.deepEqual(await chat.faults(), ['UI_NOT_CORRECTED']);
});

test('a key that no path can name is reported, and harms no other data', async (t) => {
  const data = (name) => ({ '': 1, constructor: 2, team: { name, constructor: name } });
  const model = new Model(call([text('root', { path: '/team/name' })], data('First')), call([], data('Second')));
  const chat = await open(t, agUiRoute(model));
  await chat.send();
  await chat.see('Second');
  assert.match(model.seen[1].last, /the key ""[^]*the key "constructor"/);
});

test('draws before its id arrives, and a large call in full', async (t) => {
  const [paused, release] = gate();
  const rows = Array.from({ length: 500 }, (_, at) => text(`t${at}`, `Row ${at}.`));
  const components = JSON.stringify([column(...rows.map(({ id }) => id)), ...rows]);
  const model = new Model([`{"components":${components}`, paused, ',"surfaceId":"s"}']);
  const chat = await open(t, agUiRoute(model));
  await chat.ask('Draw');
  await chat.see('Row 499.');
  release();
  await chat.status('idle');
  await chat.see('Row 499.');
  await chat.surfaces(1);
});

for (const [form, script] of [
  ['our', call([text('root', 'From the arguments')])],
  ["CopilotKit's", [{ target: 'chat', operations: [{ version: '1.0' }] }]],
]) {
  test(`a call in ${form} form that the server answers and draws is neither answered nor drawn again`, async (t) => {
    const components = [text('root', 'From the server')];
    const model = new Model(script);
    const content = { surfaceId: 's', operations: [{ version: '1.0', createSurface: { surfaceId: 's', components } }] };
    const route = agUiRoute(model, (toolCallId) => [
      { type: 'ACTIVITY_SNAPSHOT', messageId: 'genui:s', activityType: 'generative-ui-surface', content },
      { type: 'TOOL_CALL_RESULT', messageId: 'result', toolCallId, content: 'ok' },
    ]);
    const chat = await open(t, route);
    await chat.send();
    await chat.see('From the server');
    await chat.surfaces(1);
    const results = await chat.page.$eval('agent-chat', (chat) => chat.messages.filter(({ role }) => role === 'tool'));
    assert.deepEqual(
      results.map(({ content }) => content),
      ['ok'],
    );
    assert.equal(model.seen.length, 1);
    assert.equal(await chat.page.$('agent-chat >>> p.failed'), null);
  });
}

test("CopilotKit's runtime answers for itself, and is told only the subset", async (t) => {
  const operations = [
    { version: '1.0', createSurface: { surfaceId: 's' } },
    { version: '1.0', updateComponents: { surfaceId: 's', components: [text('root', 'From the runtime')] } },
  ];
  const model = new Model([{ target: 'chat', operations }]);
  const route = await copilotKitRoute(model, { generativeUI: true });
  const chat = await open(t, route, 'protocol="copilotkit" generative-ui="Text Rating"');
  await chat.send();
  await chat.see('From the runtime');
  await chat.surfaces(1);
  const results = await chat.page.$eval('agent-chat', (chat) => chat.messages.filter(({ role }) => role === 'tool'));
  assert.equal(results.length, 1);
  assert.doesNotMatch(results[0].content, /now sees|has mistakes/);
  const guide = model.seen[0].context.map(({ value }) => value).join();
  assert.match(guide, /Rating/);
  assert.doesNotMatch(guide, /Timeline|McpApp/);
  assert.deepEqual(await chat.faults(), []);
});

test("an earlier turn's activity does not hide a call that has its id", async (t) => {
  const createSurface = { surfaceId: 's', components: [text('root', 'From the server')] };
  const content = { surfaceId: 's', operations: [{ version: '1.0', createSurface }] };
  const messages = [{ id: 'genui:s', role: 'activity', activityType: 'generative-ui-surface', content }];
  const chat = await open(t, agUiRoute(new Model(call([text('root', 'From the call')]))));
  await chat.page.$eval('agent-chat', (chat, messages) => void (chat.messages = messages), messages);
  await chat.send();
  await Promise.all(['From the server', 'From the call'].map(chat.see));
});

test('parallel calls interleave, and may share the work on one surface', async (t) => {
  const calls = [
    { components: [column('body')], surfaceId: 's' },
    { components: [text('body', { path: '/words' })], dataModel: { words: 'Chào 😀' }, surfaceId: 's' },
    { surfaceId: 'other', components: [text('root', 'Another')] },
  ].map((each) => JSON.stringify(each));
  let runs = 0;
  function* parallel() {
    runs++;
    const toAll = (event) => calls.map((_, at) => ({ toolCallId: `c${at}`, ...event }));
    yield* toAll({ type: 'TOOL_CALL_START', toolCallName: 'render_ui', parentMessageId: 'm' });
    for (let unit = 0; calls.some((each) => each[unit]); unit++) {
      for (const [at, each] of calls.entries()) {
        if (each[unit]) yield { type: 'TOOL_CALL_ARGS', toolCallId: `c${at}`, delta: each[unit] };
      }
    }
    yield* toAll({ type: 'TOOL_CALL_END' });
  }
  const chat = await open(
    t,
    getRequestListener(createAgentHandler({ agents: { parallel } }), { overrideGlobalObjects: false }),
  );
  await chat.send();
  await Promise.all(['Chào 😀', 'Another'].map(chat.see));
  await chat.surfaces(2);
  assert.deepEqual([runs, await chat.faults()], [1, []]);
});

test('a call that a reload left unanswered is answered without asking', async (t) => {
  const chat = await open(t, agUiRoute(new Model()));
  const called = { name: 'render_ui', arguments: JSON.stringify(call([text('root', 'Back')])[0]) };
  const messages = [{ id: 'm', role: 'assistant', toolCalls: [{ id: 'c', type: 'function', function: called }] }];
  const pending = { calls: [['c', 'running']], interrupts: [], answers: [], queue: [] };
  await chat.page.evaluate(
    `document.querySelector('agent-chat').store = { load: async () => (${JSON.stringify({ messages, pending })}) }`,
  );
  await chat.see('Back');
  await chat.page.waitForFunction(() => /now sees/.test(document.querySelector('agent-chat').messages[1]?.content));
  await chat.status('idle');
});

test('the line that names an action is for the model alone, also after a reload, a copy and an edit', async (t) => {
  const model = new Model(call([column('name', 'go'), field, ...button]));
  const chat = await open(t, agUiRoute(model), 'generative-ui persist="tab" storage-key="a"');
  const { page } = chat;
  const bubbles = () => page.$$eval('agent-chat >>> .bubble', (all) => all.map((each) => each.textContent));
  const press = async (name) => (await page.$$(`agent-chat >>> .user [aria-label^="${name}"]`)).at(-1).click();
  await chat.send();
  await (await chat.field()).type('Ada');
  await chat.press('Book it');
  await chat.see('guest: Ada');
  await chat.status('idle');
  assert.equal((await bubbles()).at(-1), 'Book it\nguest: Ada');

  await page.reload();
  await chat.see('guest: Ada');
  await chat.field();
  assert.equal((await bubbles()).at(-1), 'Book it\nguest: Ada');
  await page.evaluate('void (navigator.clipboard.writeText = async (text) => (window.copied = text))');
  await press('Copy');
  assert.equal(await page.evaluate('copied'), 'Book it\nguest: Ada');

  await press('Edit');
  const editor = await page.waitForSelector('agent-chat >>> .editor textarea', { visible: true });
  assert.equal(await editor.evaluate(({ value }) => value), 'Book it\nguest: Ada');
  await editor.evaluate((field) => field.setSelectionRange(field.value.length, field.value.length));
  const request = page.waitForRequest((each) => each.method() === 'POST');
  await editor.type('m\n');
  const { messages } = JSON.parse(await (await request).fetchPostData());
  assert.equal(messages.at(-1).content, 'Book it\nguest: Adam\n(action "book" on "s")');
  await chat.see('guest: Adam');
  assert.equal((await bubbles()).at(-1), 'Book it\nguest: Adam');
});

test('a password reaches the server, and stays out of the transcript', async (t) => {
  const model = new Model(call([column('name', 'go'), { ...field, variant: 'obscured' }, ...button]));
  const chat = await open(t, agUiRoute(model));
  await chat.send();
  await (await chat.field()).type('hunter2');
  const request = chat.page.waitForRequest((each) => each.method() === 'POST');
  await chat.press('Book it');
  const { messages, forwardedProps } = JSON.parse(await (await request).fetchPostData());
  assert.doesNotMatch(JSON.stringify(messages), /hunter2/);
  assert.equal(forwardedProps.uiAction.context.guest, 'hunter2');
});

test('each request describes the catalog as it stands, and a subset is enforced', async (t) => {
  const model = new Model([], [], call([{ id: 'root', component: 'Rating', stars: 1 }]));
  const chat = await open(t, agUiRoute(model));
  const offer = (value) => chat.page.$eval('agent-chat', (chat, value) => (chat.generativeUi = value), value);
  const offered = () => model.seen.at(-1).tools[0].parameters.properties.components.description.match(/^\w+(?=\{)/gm);
  await chat.send();
  assert.ok(offered().includes('Chart') && !offered().includes('Late'));
  await chat.page.evaluate(() => register('Late'));
  await offer('text, late Nope');
  await chat.send();
  assert.deepEqual(offered(), ['Text', 'Late']);
  assert.deepEqual(await chat.faults(), ['INVALID_SETTING']);
  await chat.send();
  assert.match(model.seen.at(-1).last, /no component "Rating"[^]*Components: Text, Late\./);
  await offer(false);
  await chat.send();
  assert.deepEqual(model.seen.at(-1).tools, []);
});

test('a provider lends the tool to its chat, and a moved chat keeps its surface', async (t) => {
  const chat = await open(t, agUiRoute(new Model(call([column('name'), field]))), '');
  await chat.page.evaluate(() => {
    const provider = Object.assign(document.createElement('agent-provider'), { endpoint: '/api', generativeUi: true });
    provider.append(document.createElement('agent-chat'));
    document.body.replaceChildren(provider);
  });
  await chat.send();
  await (await chat.field()).type('Ada');
  await chat.page.$eval('agent-chat', (element) => element.parentElement.append(element));
  assert.equal(await (await chat.field()).evaluate((input) => input.value), 'Ada');
});
