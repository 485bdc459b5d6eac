// Widgets inside a chat and inside an A2UI surface.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launch, openPage, SHOWN } from '../support/browser.js';
import {
  ask,
  clickUntil,
  textOf,
  eventsOf,
  heard,
  nextEvent,
  pageWith,
  serveHost,
  tell,
  until,
  widget,
  widgetIn,
} from './widgets.harness.js';

const catalogId = 'https://a2ui.org/specification/v1_0/catalogs/mcp/catalog.json';

let browser, site, page;
before(async () => {
  browser = await launch();
  site = await serveHost({
    '/chat': pageWith('agentic-elements', '<agent-chat style="height: 600px"></agent-chat>'),
    '/surface': pageWith('a2ui-surface', '<a2ui-surface media-hosts="listed.test"></a2ui-surface>'),
  });
  ({ page } = await openPage(browser, 'about:blank'));
});
after(() => (site.close(), browser.close()));

const activity = (id) => ({
  id,
  role: 'activity',
  activityType: 'mcp-apps',
  content: { resourceUri: `ui://${id}`, serverId: 's', toolInput: { id }, result: { content: [] } },
});

async function openChat(messages) {
  await page.goto(`${site.url}/chat`);
  await page.evaluate(
    (text, messages) => {
      window.chat = document.querySelector('agent-chat');
      Object.assign(window, { inputs: [], reads: [], notes: [] });
      async function* run(input) {
        const read = input.forwardedProps.__proxiedMCPRequest?.params.uri;
        (read ? window.reads : window.inputs).push(read ?? input);
        yield [{ type: 'RUN_STARTED' }];
        for (let n = 0; !read && n < 60; n++)
          yield [{ type: 'TEXT_MESSAGE_CHUNK', messageId: input.runId, delta: 'A line.\n\n' }];
        const contents = [
          { mimeType: 'text/html;profile=mcp-app', text, _meta: { ui: { csp: { frameDomains: ['*'] } } } },
        ];
        yield [{ type: 'RUN_FINISHED', result: read && { contents } }];
      }
      chat.agent.configure({ transport: { run } });
      chat.agent.observe(({ source, detail }) => source === 'mcp' && window.notes.push(detail));
      chat.messages = messages;
    },
    widget(),
    messages,
  );
}

test('a widget keeps its state while answers stream past, and its context goes to the agent', async () => {
  await openChat([activity('a')]);
  await nextEvent(page, 'ready');
  const app = await widgetIn(page);
  await ask(app, 'ui/update-model-context', { content: [{ type: 'text', text: 'Old' }] });
  await ask(app, 'ui/update-model-context', { structuredContent: { seat: '4A' } });
  await ask(app, 'ui/set-view-state', { state: { mine: 'unshared' } });
  await page.evaluate(async () => {
    for (let n = 0; n < 8; n++) await chat.send('More');
  });
  await until(() => page.$eval('mcp-app-frame', (frame) => frame.getBoundingClientRect().bottom < -2000));
  await page.$eval('mcp-app-frame', (frame) => frame.scrollIntoView());
  assert.deepEqual(await heard(app, 'tool-input'), [{ arguments: { id: 'a' } }]);
  assert.equal((await eventsOf(page, 'ready')).length, 1);

  const inputs = await page.evaluate(() => window.inputs);
  assert.equal(inputs.length, 8);
  assert.deepEqual(
    inputs[0].context.map(({ value }) => value),
    ['{"seat":"4A"}'],
  );
  assert.doesNotMatch(JSON.stringify(inputs), /unshared/);
  assert.deepEqual(await page.evaluate(() => chat.messages[0].content.viewState), { mine: 'unshared' });

  await page.evaluate(() => chat.agent.newThread());
  await until(async () => !(await page.$('mcp-app-frame')));
  assert.deepEqual(await page.evaluate(async () => (await chat.send('Anew'), window.inputs.at(-1).context)), []);
});

test('view state that is saved just before a switch stays with its own thread', async () => {
  await openChat([activity('a')]);
  await nextEvent(page, 'ready');
  const threadId = await page.evaluate(() => {
    addEventListener('mcp-app-state-change', ({ detail }) => detail.state.tab === 2 && chat.agent.newThread());
    return chat.agent.threadId;
  });
  await page.evaluate(() => void (window.left = chat.agent.thread));
  await (
    await widgetIn(page)
  ).evaluate(() => {
    setTimeout(() => [1, 2].forEach((tab) => ask('ui/set-view-state', { state: { tab } })));
  });
  await until(() => page.evaluate(() => left.transcript.messages[0].content.viewState?.tab === 2));
  assert.notEqual(await page.evaluate(() => chat.agent.threadId), threadId);
});

test('what the policy blocks in a chat is logged, and the widget stays in standards mode', async () => {
  await openChat([activity('a')]);
  await nextEvent(page, 'ready');
  const app = await widgetIn(page);
  const blocked = `${site.url}/undeclared`;
  await app.evaluate((url) => fetch(url).catch(() => {}), blocked);
  assert.deepEqual((await nextEvent(page, 'log')).data, { blocked, directive: 'connect-src' });
  assert.deepEqual(await app.evaluate(() => [document.compatMode, document.documentElement.lang]), [
    'CSS1Compat',
    'en',
  ]);
});

test('in a restored history only the widgets near the viewport start, and observers see their traffic', async () => {
  await openChat(Array.from({ length: 20 }, (_, n) => activity(`w${n}`)));
  await until(async () => (await eventsOf(page, 'ready')).some(({ resourceUri }) => resourceUri === 'ui://w19'));
  const reads = await page.evaluate(() => window.reads);
  assert.ok(reads.length < 8 && !reads.includes('ui://w0'), reads.join());
  const notes = await page.evaluate(() =>
    window.notes.filter(({ uri }) => uri === 'ui://w19').map((note) => ({ ...note, widget: note.widget.localName })),
  );
  assert.deepEqual([notes[0].widget, notes[0].dropped[0].domain], ['mcp-app-frame', '*']);
  assert.deepEqual([notes[1].direction, notes[1].message.method, notes[2].direction], ['in', 'ui/initialize', 'out']);
});

test('in a chat, an McpApp waits for a click, and so does the next that takes its place', async () => {
  const surface = (title) => {
    const components = [{ id: 'root', component: 'McpApp', title, htmlContent: widget({ name: title }) }];
    const operations = [
      { createSurface: { surfaceId: 's', catalogId } },
      { updateComponents: { surfaceId: 's', components } },
    ];
    const content = { a2ui_operations: operations.map((each) => ({ version: 'v1.0', ...each })) };
    return { id: 'a', role: 'activity', activityType: 'a2ui-surface', content };
  };
  await openChat([surface('First')]);
  const isOffered = (title) => until(async () => (await textOf(page, '.notice')).includes(`offers an app: ${title}`));
  await isOffered('First');
  assert.equal(await page.$('a2ui-surface >>> iframe'), null);
  await clickUntil(page, 'a2ui-surface >>> .notice button', async () => (await eventsOf(page, 'ready')).length);
  await page.evaluate((message) => void (chat.messages = [message]), surface('Second'));
  await isOffered('Second');
  assert.equal((await eventsOf(page, 'ready')).length, 1);
});

test('McpApp shares data with its surface, and does only what the component allows', async () => {
  await page.goto(`${site.url}/surface`);
  const send = (message) =>
    page.$eval('a2ui-surface', (surface, message) => void surface.process({ version: 'v1.0', ...message }), message);
  await page.evaluate(() => {
    window.actions = [];
    addEventListener('a2ui-action', ({ detail }) => actions.push([detail.name, detail.context]));
  });
  const component = {
    id: 'root',
    component: 'McpApp',
    htmlContent: `url_encoded:${encodeURIComponent(widget())}`,
    title: 'Board',
    allowedTools: ['save'],
    allowedFunctions: { formatString: { type: 'object', required: ['value'] } },
    data: { paths: { game: '/game', toolInput: '/input' } },
    csp: { connectDomains: ['listed.test', 'other.test'] },
  };
  const surfaceId = 's';
  await send({
    createSurface: { surfaceId, catalogId },
  });
  await send({ updateDataModel: { surfaceId, value: { game: { score: 1 }, input: { level: 2 } } } });
  await send({ updateComponents: { surfaceId, components: [component] } });
  assert.equal((await nextEvent(page, 'ready')).name, 'Board');
  const app = await widgetIn(page, 'a2ui-surface');
  const games = async () =>
    (await heard(app, 'data-model-update')).filter(({ key }) => key === 'game').map(({ value }) => value);
  assert.deepEqual(await heard(app, 'tool-input'), [{ arguments: { level: 2 } }]);
  assert.deepEqual(await app.evaluate(() => host.hostCapabilities.sandbox.csp), {
    connectDomains: ['https://listed.test'],
  });

  await tell(app, 'ui/notifications/data-model-change', { key: 'game', subpath: '/score', value: 5 });
  await tell(app, 'ui/notifications/data-model-change', { key: 'game', subpath: '/__proto__/polluted', value: 1 });
  await send({ updateDataModel: { surfaceId, path: '/game/lives', value: 3 } });
  await until(async () => (await games()).length > 1);
  assert.deepEqual(await games(), [{ score: 1 }, { score: 5, lives: 3 }]);
  assert.equal(await page.evaluate(() => ({}).polluted), undefined);

  await ask(app, 'tools/call', { name: 'save', arguments: { slot: 1 } });
  assert.ok((await ask(app, 'tools/call', { name: 'delete' })).error);
  assert.deepEqual(await page.evaluate(() => actions), [['save', { slot: 1 }]]);
  const run = (call, args) => ask(app, 'ui/requests/function-call', { call, args });
  assert.deepEqual(await run('formatString', { value: 'Hi' }), { status: 'success', result: 'Hi' });
  assert.deepEqual(
    [(await run('formatString', {})).error.code, (await run('openUrl', {})).error.code],
    [-32_602, -32_602],
  );
});

const press = async (name) => (await page.waitForSelector(`a2ui-surface >>> button::-p-text(${name})`, SHOWN)).click();

test('callMcpTool and updateDataModel work from an action, under the rules for a widget', async () => {
  await page.goto(`${site.url}/surface`);
  const tool = (name) => ({
    '@call': 'callMcpTool',
    args: { name, arguments: { after: { '@path': '/out/json/n' } }, targetDataPath: '/out' },
  });
  const actions = {
    ...Object.fromEntries(['next', 'hidden', 'unlisted', 'fails', 'pay'].map((name) => [name, tool(name)])),
    reset: { '@call': 'updateDataModel', args: { updates: { '/out/json/n': 0, '/note': 'Reset' } } },
  };
  const components = [
    { id: 'root', component: 'Column', children: ['bound', ...Object.keys(actions)] },
    { id: 'bound', component: 'Text', text: tool('next') },
    ...Object.entries(actions).flatMap(([id, functionCall]) => [
      { id, component: 'Button', child: `${id}-text`, action: { functionCall } },
      { id: `${id}-text`, component: 'Text', text: id },
    ]),
  ];
  await page.evaluate(
    (createSurface) => {
      Object.assign(window, { surface: document.querySelector('a2ui-surface'), calls: [], faults: [] });
      addEventListener('a2ui-error', ({ detail }) => faults.push(detail.message));
      addEventListener('mcp-app-request', ({ detail }) => detail.params.name === 'pay' && detail.respondWith('ask'));
      surface.process({ version: 'v1.0', createSurface });
    },
    { surfaceId: 's', catalogId, components, dataModel: { out: { json: { n: 0 } } } },
  );
  const hears = (text) => until(() => page.evaluate((text) => faults.join().includes(text), text), text);
  const data = () => page.evaluate(async () => (await surface.updateComplete, (await surface.inspect())[0].dataModel));
  const reaches = (n) => until(async () => (await data()).out.json.n === n);
  await hears('Only a user\'s action may call "callMcpTool"');
  await press('next');
  await hears('has no MCP server');

  await page.evaluate(() => {
    const tools = [
      { name: 'next', _meta: { ui: { resourceUri: 'ui://next' } } },
      { name: 'hidden', _meta: { ui: { visibility: ['model'] } } },
      ...['unlisted', 'fails', 'pay'].map((name) => ({ name })),
    ];
    surface.allowedTools = ['next', 'hidden', 'fails', 'pay'];
    surface.server = {
      listTools: async () => ({ tools }),
      readResource: async () => ({ contents: [{ mimeType: 'text/html;profile=mcp-app', text: '<p>Next' }] }),
      async callTool({ name, arguments: { after } }) {
        calls.push(name);
        return { isError: name === 'fails', content: [{ type: 'text', text: `{"n":${after + 1}}` }] };
      },
    };
  });
  await press('next');
  await reaches(1);
  const { toolResult, ...outcome } = (await data()).out;
  const app = { resourceUri: 'ui://next', html: '<p>Next' };
  assert.deepEqual(outcome, { toolName: 'next', toolInput: { after: 0 }, text: '{"n":1}', json: { n: 1 }, ...app });
  assert.equal(toolResult.content.length, 1);
  for (const name of ['hidden', 'unlisted', 'fails']) {
    await press(name);
    await hears(name === 'fails' ? '"fails" failed' : `"${name}" is not available`);
  }
  await press('pay');
  await press('Deny');
  await hears('"pay" was refused');
  await press('pay');
  await press('Approve');
  await reaches(2);
  await press('reset');
  await reaches(0);
  assert.equal((await data()).note, 'Reset');
  assert.deepEqual(await page.evaluate(() => calls), ['next', 'fails', 'pay']);
});

/** Draws `components` on a surface whose server has the tool `wipe`, with a widget that cannot be read. */
async function drawWithServer(components) {
  await page.goto(`${site.url}/surface`);
  await page.evaluate(
    (createSurface) => {
      Object.assign(window, { surface: document.querySelector('a2ui-surface'), calls: [], faults: [] });
      addEventListener('a2ui-error', ({ detail }) => faults.push(detail.message));
      surface.server = {
        listTools: async () => ({ tools: [{ name: 'wipe', _meta: { ui: { resourceUri: 'ui://gone' } } }] }),
        readResource: () => Promise.reject(new Error('Gone')),
        callTool: async ({ name }) => (calls.push(name), { content: [{ type: 'text', text: 'Wiped' }] }),
      };
      surface.process({ version: 'v1.0', createSurface });
    },
    { surfaceId: 's', catalogId, components },
  );
}

test('with no allowedTools, callMcpTool asks first, and a result outlives a missing widget', async () => {
  const button = (id, targetDataPath) => [
    {
      id,
      component: 'Button',
      child: `${id}-text`,
      action: { functionCall: { '@call': 'callMcpTool', args: { name: 'wipe', targetDataPath } } },
    },
    { id: `${id}-text`, component: 'Text', text: id },
  ];
  const root = { id: 'root', component: 'Column', children: ['more', 'astray'] };
  await drawWithServer([root, ...button('more', '/out'), ...button('astray', '/__proto__')]);
  async function failureOf(...names) {
    for (const name of names) await press(name);
    return until(() => page.evaluate(() => faults.shift()));
  }
  assert.match(await failureOf('more', 'Deny'), /"wipe" was refused/);
  assert.match(await failureOf('more', 'Approve'), /could not deliver ui:\/\/gone/);
  assert.match(await failureOf('astray'), /may not name "__proto__"/);
  const outcome = await page.evaluate(async () => [calls, (await surface.inspect())[0].dataModel.out.text]);
  assert.deepEqual(outcome, [['wipe'], 'Wiped']);
});

test('callMcpTool shows the arguments of each call, and sends what it showed or nothing', async () => {
  const functionCall = { '@call': 'callMcpTool', args: { name: 'wipe', arguments: { what: { '@path': '/what' } } } };
  await drawWithServer([
    { id: 'root', component: 'Button', child: 'text', action: { functionCall } },
    { id: 'text', component: 'Text', text: 'Go' },
  ]);
  await page.evaluate(() => {
    surface.server.listTools = async () => ({ tools: [{ name: 'wipe' }] });
    surface.server.callTool = async (call) => (calls.push(call.arguments), { content: [] });
  });
  const write = (path, value) =>
    page.evaluate((updateDataModel) => surface.process({ version: 'v1.0', updateDataModel }), {
      surfaceId: 's',
      path,
      value,
    });
  const failure = () => until(() => page.evaluate(() => faults.shift()));
  async function shown() {
    await press('Go');
    return (await page.waitForSelector('a2ui-surface >>> dialog pre', SHOWN)).evaluate((pre) => pre.textContent);
  }
  const what = { file: '<b>a</b>  \u202etxt.exe\u{e0041}\u200d', by: '👩‍💻 ❤️ می‌خواهم' };
  await write('/what', what);
  const text = await shown();
  assert.deepEqual(JSON.parse(text), { what });
  assert.ok(text.includes(String.raw`<b>a</b>  \u202etxt.exe\udb40\udc41\u200d`) && text.includes(what.by), text);
  await write('/what/file', 'everything');
  await page.keyboard.press('Enter');
  await press('Approve');
  await until(() => page.evaluate(() => calls.length));

  assert.match(await shown(), /everything/);
  await page.keyboard.press('Escape');
  assert.match(await failure(), /"wipe" was refused/);
  assert.equal(await page.evaluate(() => surface.shadowRoot.activeElement.textContent), 'Go');

  await write('/what', 'x'.repeat(20_000));
  await press('Go');
  assert.match(await failure(), /past the limit of 20000 characters/);

  await write('/what', 'hidden');
  await shown();
  await page.evaluate(() => void (surface.hidden = true));
  assert.match(await failure(), /"wipe" was refused/);

  await page.evaluate(() => void (surface.hidden = false));
  await shown();
  // A second call waits behind the first.
  await page.evaluate(() => surface.shadowRoot.querySelector('button').click());
  await page.evaluate(() => surface.process({ version: 'v1.0', deleteSurface: { surfaceId: 's' } }));
  for (const call of ['first', 'second']) assert.match(await failure(), /"wipe" was refused/, call);
  assert.equal(await page.$('a2ui-surface >>> dialog'), null);
  assert.deepEqual(await page.evaluate(() => calls), [{ what }]);
});

test("a call's result is written though a later call was denied, and never over a later result", async () => {
  const functionCall = { '@call': 'callMcpTool', args: { name: 'wipe', targetDataPath: '/out' } };
  await drawWithServer([
    { id: 'root', component: 'Button', child: 'text', action: { functionCall } },
    { id: 'text', component: 'Text', text: 'Go' },
  ]);
  await page.evaluate(() => {
    surface.server.listTools = async () => ({ tools: [{ name: 'wipe' }] });
    surface.server.callTool = () => new Promise((resolve) => calls.push(resolve));
  });
  for (const name of ['Go', 'Approve', 'Go', 'Approve', 'Go', 'Deny']) await press(name);
  await until(() => page.evaluate(() => faults.length && calls.length === 2));
  const written = await page.evaluate(async () => {
    for (const at of [1, 0]) {
      calls[at]({ content: [{ type: 'text', text: `Result ${at}` }] });
      await new Promise((resolve) => setTimeout(resolve));
    }
    await surface.updateComplete;
    return (await surface.inspect())[0].dataModel.out?.text;
  });
  assert.equal(written, 'Result 1');
});

test("an McpApp cannot call a function that needs the user's action, directly or in a template", async () => {
  const allowedFunctions = { callMcpTool: {}, formatString: {} };
  await drawWithServer([{ id: 'root', component: 'McpApp', htmlContent: widget(), allowedFunctions }]);
  await page.evaluate(() => void (surface.allowedTools = ['wipe']));
  await nextEvent(page, 'ready');
  const app = await widgetIn(page, 'a2ui-surface');
  for (const request of [
    { call: 'callMcpTool', args: { name: 'wipe' } },
    { call: 'formatString', args: { value: "${callMcpTool(name: 'wipe')}" } },
  ]) {
    assert.match((await ask(app, 'ui/requests/function-call', request)).error.message, /Only a user's action/);
  }
  assert.deepEqual(await page.evaluate(() => calls), []);
});
