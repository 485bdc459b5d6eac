// A page with frames in it, and a bare widget that the tests steer from inside.
import { serve } from '../support/serve.js';

export const STRICT_POLICY = {
  'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'; trusted-types lit-html",
};

const RECORDER = `
  window.events = [];
  window.violations = [];
  addEventListener('securitypolicyviolation', (event) => violations.push(event.effectiveDirective));
  for (const name of ['ready', 'error', 'request', 'policy', 'log', 'state-change', 'tools-change', 'close']) {
    addEventListener('mcp-app-' + name, ({ detail, target }) => events.push({ type: name, frame: target.id, ...detail }));
  }
  window.add = (properties, parent = document.querySelector('main')) =>
    (window.frame = parent.appendChild(Object.assign(document.createElement('mcp-app-frame'), properties)));
  // The test runner's compiler wraps named functions in this.
  window.__name = (value) => value;
`;

export const pageWith = (entry, body = '') => `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title>
  <script src="/recorder.js"></script><script type="module" src="/cdn/${entry}.js"></script><main>${body}</main>`;

export const serveHost = (routes = {}, headers = {}) =>
  serve({ '/': pageWith('mcp-app-frame'), '/recorder.js': RECORDER, ...routes }, headers);

/** Inside it, `ask` and `tell` send messages, `heard` lists what came, and `host` is the handshake's result. */
export const widget = ({ name = 'Probe', capabilities = {}, body = '', waits = false } = {}) => `<!doctype html>
  <html lang="en"><title>${name}</title><script>
  window.__name = (value) => value;
  window.heard = [];
  const answers = new Map();
  let nextId = 0;
  window.post = (message) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
  window.tell = (method, params) => post({ method, params });
  window.ask = (method, params) => new Promise((resolve) => {
    answers.set(nextId, resolve);
    post({ id: nextId++, method, params });
  });
  addEventListener('message', ({ data, source }) => {
    if (source !== parent) return;
    if (!data.method) return answers.get(data.id)?.(data.error ? { error: data.error } : data.result);
    heard.push(data);
    if ('id' in data && !window.isMute) post({ id: data.id, result: window.onRequest?.(data) ?? {} });
  });
  window.hello = async () => {
    const appCapabilities = ${JSON.stringify(capabilities)};
    window.host = await ask('ui/initialize', { appInfo: { name: '${name}', version: '1' }, appCapabilities, protocolVersion: '2026-01-26' });
  };
  window.begin = () => tell('ui/notifications/initialized');
  hello().then(() => ${waits} || begin());
  </script><body>${body}`;

/** Polls from here, because a frame that is out of sight gets no animation frames. */
export async function until(read, what = String(read)) {
  for (const deadline = Date.now() + 40_000; Date.now() < deadline; await new Promise((next) => setTimeout(next, 15))) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`Timed out waiting for ${what}`);
}

export const eventsOf = (page, type) =>
  page.evaluate((type) => JSON.parse(JSON.stringify(events.filter((event) => event.type === type))), type);

export const nextEvent = (page, type, at = 0) => until(async () => (await eventsOf(page, type))[at], `mcp-app-${type}`);

/** The inner frame of the element that `selector` finds. */
export const widgetIn = (page, selector = 'mcp-app-frame') =>
  until(async () => {
    const outer = await (await page.$(`${selector} >>> iframe`))?.contentFrame();
    return outer?.childFrames()[0];
  }, 'the widget frame');

/** Adds a frame and gives its widget when that is ready. */
export async function start(page, properties) {
  const id = `app${(await page.$$('mcp-app-frame')).length}`;
  await page.evaluate((properties) => void add({ ...window.defaults, ...properties }), { id, ...properties });
  await until(async () => (await eventsOf(page, 'ready')).some(({ frame }) => frame === id), 'a ready widget');
  return widgetIn(page, `#${id}`);
}

export const ask = (app, method, params?) => app.evaluate((...request) => ask(...request), method, params ?? {});

/** Sends notifications, and waits until the host has dealt with them. */
export const tell = (app, method, params = {}) =>
  app.evaluate((...message) => (tell(...message), ask('ping')), method, params);

/** The params of each message of a kind that the widget has had. */
export const heard = (app, ending) =>
  app.evaluate(async (ending) => {
    await ask('ping');
    return heard.filter(({ method }) => method.endsWith(ending)).map(({ params }) => params);
  }, ending);

export const textOf = (page, selector) =>
  page.$eval(`main >>> ${selector}`, (element) => element.innerText).catch(() => '');

/** Clicks something in a page or frame when it has stopped moving, until `done` holds. A new frame drops early clicks. */
export async function clickUntil(scope, selector, done) {
  // `waitForSelector` would miss a change inside a shadow root.
  await until(() => scope.$(selector), selector);
  return until(async () => {
    await scope.click(selector).catch(() => {});
    for (let tries = 0; tries < 40; tries++) {
      const value = await done();
      if (value) return value;
      await new Promise((next) => setTimeout(next, 25));
    }
  }, `a click on ${selector}`);
}

/** Answers the question on show, and any that wait behind it. */
export const answerPrompt = (page, label) =>
  clickUntil(
    page,
    `mcp-app-frame >>> .prompt button:${label === 'Approve' ? 'last' : 'first'}-child`,
    async () => !(await textOf(page, '.prompt')),
  );
