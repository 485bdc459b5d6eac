// Every snippet of the docs is type-checked and run against the built package. Whole apps have tests of their own.
import assert from 'node:assert/strict';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { run } from '../hosts/package.harness.js';
import { launch } from '../support/browser.js';
import { PAGES, project, read, snippetsOf } from './manual.harness.js';
import { OWN_FILES, serveSite } from './site.harness.js';

const KIT = '<script type="module" src="/cdn/agentic-elements.js"></script>';
const snippets = PAGES.flatMap(snippetsOf)
  .filter(({ source }) => !source)
  .map((snippet) => ({ ...snippet, name: snippet.place.replace(/\W/g, '-') }));
const written = (...languages) => snippets.filter(({ language }) => languages.includes(language));
const standsAlone = ({ page }) => page !== 'docs/tutorial.md';
const isForServer = ({ code, language }) => language === 'ts' || code.includes('agentic-elements/server');
const scripts = written('js', 'ts').map((each) => ({ ...each, file: `snippets/${each.name}.${each.language}` }));
const forPages = scripts.filter((each) => standsAlone(each) && !isForServer(each));

/** These would stand in the source, at the path on their first line. Here they import the built modules. */
const contributions = snippetsOf('CONTRIBUTING.md')
  .filter(({ language }) => language === 'ts')
  .map(({ code }, index) => {
    const folder = posix.join('agentic-elements/dist', code.match(/^\/\/ (\S+)/)[1], '..');
    const text = code.replace(/from '(\..+)'/g, (_, path) => `from './node_modules/${posix.join(folder, path)}'`);
    return [`contribution-${index}.ts`, text];
  });

function moduleOf(snippet) {
  const code = snippet.code.replace('/vendor/agentic-elements/agentic-elements.js', 'agentic-elements');
  if (isForServer(snippet)) return code;
  const needsAgent = /\bagent[.,]/.test(code) && !/const (agent|\{ agent \}) =/.test(code);
  return `import 'agentic-elements'; ${needsAgent ? "const { agent } = document.querySelector('agent-chat');" : ''} ${code}`;
}

describe('the snippets of the docs', () => {
  let space, site, browser, page;
  let faults = [];
  before(async () => {
    space = await project();
    await mkdir(join(space.folder, 'snippets'));
    const files = [
      ...Object.entries(OWN_FILES),
      ...contributions,
      ...scripts.map((each) => [each.file, moduleOf(each)]),
    ];
    for (const [file, text] of files) await writeFile(join(space.folder, file), text);
    const input = Object.fromEntries(forPages.map(({ name, file }) => [name, join(space.folder, file)]));
    const bundling = build({
      root: space.folder,
      configFile: false,
      logLevel: 'error',
      build: {
        write: false,
        modulePreload: false,
        rolldownOptions: { input, output: { entryFileNames: '[name].js' } },
      },
    });
    browser = await launch();
    site = await serveSite((await bundling).output);
    page = await browser.newPage();
    page.on('pageerror', ({ message }) => faults.push(message));
    // The MCP client asks for a stream that a server need not have.
    page.on(
      'console',
      (entry) => /error|warn/.test(entry.type()) && !/status of 405/.test(entry.text()) && faults.push(entry.text()),
    );
    await page.evaluateOnNewDocument(() => {
      for (const type of ['agent-error', 'a2ui-error', 'mcp-app-error'])
        addEventListener(type, ({ detail }) => console.error(detail.message));
    });
  });
  after(() => Promise.all([browser?.close(), site?.close(), space?.remove()]));

  async function show(markup) {
    faults = [];
    const path = `/${crypto.randomUUID()}`;
    site.routes[path] = `<!doctype html><meta charset="utf-8"><body>${markup}`;
    await page.goto(site.url + path);
  }

  /** The agent answers by calling each tool that the page offers. */
  async function converse() {
    const messages = await page.$eval('agent-chat', (chat) => chat.send('Hello').then(() => chat.messages));
    assert.deepEqual([...faults, ...messages.flatMap(({ error }) => error ?? [])], []);
    assert.ok(messages.some(({ role }) => role === 'assistant'));
    return messages;
  }

  it('are all in a language that is checked here', () => {
    assert.deepEqual(written('js', 'ts', 'html', 'css', 'json', 'sh', 'text', ''), snippets);
    assert.ok(forPages.length > 20);
  });

  it('agree with the declared types', async () => {
    const options = '--ignoreConfig --noEmit --allowJs --checkJs --skipLibCheck --module nodenext --types node';
    const asJavaScriptIsWritten = '--noImplicitAny false --strictNullChecks false';
    const files = [...scripts.map(({ file }) => file), ...contributions.map(([file]) => file)];
    const tsc = 'node_modules/typescript/bin/tsc';
    await run(space.folder, process.execPath, tsc, ...`${options} ${asJavaScriptIsWritten}`.split(' '), ...files);
  });

  for (const { place, name, code } of forPages) {
    it(`${place} runs in a page`, async () => {
      await show('<agent-chat endpoint="/api/agent"></agent-chat><a2ui-surface></a2ui-surface>');
      await page.evaluate(`import('/${name}.js').then(() => {})`);
      await page.waitForFunction(() => [...document.querySelectorAll('mcp-app-frame')].every(({ policy }) => policy));
      if (code.includes('replayTransport'))
        await page.waitForFunction(() => document.querySelector('agent-chat').messages[0]?.content === 'Hi');
      else await converse();
    });
  }

  for (const { place, file, code } of scripts.filter((each) => standsAlone(each) && isForServer(each))) {
    it(`${place} runs on a server`, async () => {
      const { POST, handler = POST } = await import(pathToFileURL(join(space.folder, file)).href);
      assert.equal(!!handler, /createAgentHandler\(|POST/.test(code), 'A route must be exported.');
      if (!handler) return;
      const messages = [
        { id: 'm', role: 'user', ...(POST ? { parts: [{ type: 'text', text: 'Hi' }] } : { content: 'Hi' }) },
      ];
      const body = JSON.stringify({ threadId: 'mine', runId: 'r', messages });
      const headers = { 'content-type': 'application/json' };
      const answer = await (
        await handler(new Request(`${site.url}/api/agent`, { method: 'POST', headers, body }))
      ).text();
      assert.match(answer, /RUN_FINISHED|\[DONE\]/);
      assert.doesNotMatch(answer, /error/i);
    });
  }

  const { tags } = JSON.parse(read('html-custom-data.json'));
  const parts = Array.from(read('docs/elements.md').matchAll(/^\| `([\w-]+)` \|/gm), ([, name]) => name);

  for (const { place, code } of written('html').filter(standsAlone)) {
    it(`${place} uses real attributes and slots, and starts with no error`, async () => {
      const markup = code.replaceAll('/vendor/agentic-elements/', '/cdn/');
      await show(markup.includes('<script type="module"') ? markup : KIT + markup);
      const used = await page.$$eval('body *', async (all) => {
        const ours = all.filter(({ localName }) => localName.includes('-'));
        for (const element of ours) await element.updateComplete;
        for (const { slot, assignedSlot } of all) if (slot && !assignedSlot) console.error(`No slot "${slot}"`);
        return ours.map((element) => [element.localName, element.matches(':defined'), element.getAttributeNames()]);
      });
      assert.ok(used.length);
      for (const [tag, isDefined, attributes] of used) {
        const known = ['id', 'slot', ...tags.find(({ name }) => name === tag).attributes.map(({ name }) => name)];
        assert.deepEqual([tag, isDefined, attributes.filter((name) => !known.includes(name))], [tag, true, []]);
      }
      assert.deepEqual(faults, []);
    });
  }

  for (const { place, code } of written('css')) {
    it(`${place} names real tokens and parts`, () => {
      const names = [...code.matchAll(/(--agent-[\w-]+)|::part\((.+?)\)/g)];
      assert.ok(names.length);
      for (const [, token, part] of names)
        assert.ok(
          token ? read('src/browser/tokens.ts').includes(`var(${token},`) : parts.includes(part),
          token ?? part,
        );
    });
  }

  for (const { place, code } of written('json')) {
    it(`${place} is a render_ui call that draws`, async () => {
      site.inputs.render_ui = JSON.parse(code);
      await show(`${KIT}<agent-chat endpoint="/api/agent" generative-ui></agent-chat>`);
      assert.equal((await converse()).at(-1).role, 'tool');
      await page.waitForSelector('a2ui-surface >>> [part~=text]', { visible: true });
    });
  }
});
