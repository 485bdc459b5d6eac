import assert from 'node:assert/strict';
import { appendFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { driveChat } from '../demo/chat.js';
import { launch, openPage, SHOWN } from '../support/browser.js';
import { call, say } from '../support/scripted-agent.js';
import { serveApp, surface } from './agent.harness.js';
import { buildApp, run, workspace } from './package.harness.js';

// Angular checks no property of a custom element, but it does check events.
const APPS = {
  react: ['src/app.tsx', "suggestions={['Add Hue']}", 'suggestions={42}', /TS2322/],
  vue: ['src/App.vue', `:suggestions="['Add Hue']"`, ':suggestions="42"', /TS2322/],
  angular: ['src/app.ts', '$event.detail.outcome', '$event.detail.missing', /TS2339/],
};

function answer({ messages, tools, forwardedProps }) {
  if (forwardedProps.a2uiAction) return [say(`Booked ${forwardedProps.a2uiAction.userAction.context.city}.`)];
  if (messages.at(-1).role === 'user') return [call(tools[0].name, { city: 'Hue' })];
  const components = [
    { id: 'root', component: 'StopCard', city: { path: '/city' }, child: 'book' },
    {
      id: 'book',
      component: 'Button',
      child: 'label',
      action: { event: { name: 'book', context: { city: { path: '/city' } } } },
    },
    { id: 'label', component: 'Text', text: 'Book' },
  ];
  return [{ type: 'STATE_SNAPSHOT', snapshot: { budget: 900 } }, surface(components, { city: 'Hoi An' })];
}

/** Runs in the page. Draws a call, then gives it a city that neither React nor Angular can print. */
async function breakViewLater(chat) {
  const codes = [];
  chat.addEventListener('agent-error', ({ detail }) => codes.push(detail.code));
  const until = async (holds) => {
    while (!holds()) await new Promise(requestAnimationFrame);
  };
  const write = (delta) => [{ type: 'TOOL_CALL_CHUNK', toolCallId: 'late', toolCallName: 'add_stop', delta }];
  async function* run() {
    yield [{ type: 'RUN_STARTED' }, ...write('{')];
    await until(() => document.querySelector('.stop'));
    yield write('"city":{"toString":1}}');
    await until(() => codes.length && !document.querySelector('.stop'));
    chat.stop();
  }
  chat.agent.configure({ transport: { run } });
  await chat.send('Break');
  return codes;
}

/** A view that throws in the check that its own click causes, and an `ErrorHandler` that keeps what it is given. */
const addFragileView = (app) =>
  appendFile(
    join(app, 'src/main.ts'),
    `import { Component, ErrorHandler, signal } from '@angular/core';
    import { createApplication } from '@angular/platform-browser';
    import { angularView } from 'agentic-elements/angular';
    @Component({ selector: 'fragile-card', template: '<button (click)="broken.set(true)">{{ label() }}</button>' })
    export class FragileCard {
      readonly broken = signal(false);
      label() {
        if (this.broken()) throw new Error('Broke later');
        return 'Break';
      }
    }
    const handled: string[] = [];
    const handler = { provide: ErrorHandler, useValue: { handleError: (error: Error) => handled.push(error.message) } };
    createApplication({ providers: [provideZonelessChangeDetection(), handler] }).then(({ injector }) =>
      Object.assign(window, { handled, fragileView: angularView(FragileCard, injector) }),
    );`,
  );

/** The error goes to the app's handler, the chat goes on, and the broken view can still be removed. */
async function breakViewInItsOwnCheck(page) {
  await page.$eval('agent-chat', (chat) => {
    chat.agent.addToolView('fragile', window.fragileView);
    const toolCalls = [{ id: 'f', type: 'function', function: { name: 'fragile', arguments: '{}' } }];
    chat.messages = [{ id: 'm', role: 'assistant', toolCalls }];
  });
  await page.locator('fragile-card button').click();
  await page.waitForFunction(() => window.handled.includes('Broke later'), { polling: 20 });
  await page.$eval('agent-chat', (chat) => (chat.messages = [{ id: 'n', role: 'assistant', content: 'Still here' }]));
  await driveChat(page).see('Still here');
  assert.equal(await page.$('fragile-card'), null);
}

describe('the framework apps, with the packed package', () => {
  let space, browser;
  before(async () => {
    space = await workspace();
    browser = await launch();
  });
  after(() => Promise.all([space?.remove(), browser?.close()]));

  for (const [name, [file, right, wrong, typeError]] of Object.entries(APPS)) {
    it(`${name}: holds a conversation with a page tool and its own component, and checks types`, async (t) => {
      const app = await buildApp(space, name, name === 'angular' ? addFragileView : undefined);
      const server = await serveApp(app, answer);
      t.after(server.close);
      const { page, errors } = await openPage(browser, server.url);
      const shows = (selector, text) =>
        page.waitForFunction(
          (all, wanted) =>
            [...document.querySelectorAll(all)]
              .map((each) => each.textContent.trim().replace(/\s+/g, ' '))
              .join('|') === wanted,
          {},
          selector,
          text,
        );

      await (await page.waitForSelector('>>> textarea', SHOWN)).type('Add Hue\n');
      await shows('.stop', 'Hue, Vietnam|Hoi An, Vietnam');
      await shows('#summary', 'idle · budget 900 · Hue · success');
      await driveChat(page).press('Book');
      await page.waitForSelector('::-p-text(Booked Hoi An.)', SHOWN);
      const cards = await page.$$('.stop');
      await page.$eval('agent-chat', (chat) => (chat.messages = []));
      await shows('.stop', '');
      assert.deepEqual([cards.length, errors], [2, []]);
      if (name !== 'vue') {
        // The test runner's compiler wraps named functions in this.
        await page.evaluate('__name = (value) => value');
        assert.deepEqual([...new Set(await page.$eval('agent-chat', breakViewLater))], ['VIEW_FAILED']);
        await shows('#summary', 'idle · budget 900 · Hue · cancelled');
      }
      if (name === 'angular') {
        await breakViewInItsOwnCheck(page);
        assert.deepEqual(errors, []);
      }

      const source = await readFile(join(app, file), 'utf8');
      assert.ok(source.includes(right));
      await writeFile(
        join(app, file),
        source.replace(right, () => wrong),
      );
      await assert.rejects(run(app, 'npm', 'run', 'check'), typeError);
    });
  }
});
