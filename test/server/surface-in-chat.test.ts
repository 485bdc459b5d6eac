import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getRequestListener } from '@hono/node-server';
import { basicCatalog } from '../../catalog/basic/index.js';
import { createAgentHandler, createSurfaceWriter } from '../../src/server/index.js';
import { driveChat } from '../demo/chat.js';
import { launch, openPage } from '../support/browser.js';
import { serve } from '../support/serve.js';

test('a chat draws a written surface while it streams, and its action reaches the agent', async (t) => {
  let goOn;
  const seen = new Promise((resolve) => (goOn = resolve));
  async function* draws({ forwardedProps }) {
    const surface = createSurfaceWriter({ surfaceId: 'job', catalog: basicCatalog });
    const action = forwardedProps.copilotkit?.ui.metadata.extensions.copilotkit_action?.action;
    if (action) return yield surface.data('/status', `Received ${action.name}`);
    yield surface.start({ status: 'Reading' });
    yield surface.components([
      { id: 'root', component: 'Column', children: ['status', 'undo'] },
      { id: 'status', component: 'Text', text: { '@path': '/status' } },
    ]);
    await seen;
    yield surface.components([
      { id: 'undo', component: 'Button', child: 'label', action: { event: { name: 'undo' } } },
      { id: 'label', component: 'Text', text: 'Undo' },
    ]);
    yield surface.finish();
  }
  const server = await serve({
    '/': '<!doctype html><script type="module" src="/cdn/agentic-elements.js"></script><agent-chat endpoint="/agent"></agent-chat>',
    '/agent': getRequestListener(createAgentHandler({ agents: { draws } })),
  });
  const browser = await launch();
  t.after(server.close);
  t.after(() => browser.close());
  const { page, errors } = await openPage(browser, server.url);
  const chat = driveChat(page);
  await chat.ask('Import it');
  await chat.see('Reading');
  goOn();
  await chat.status('idle');
  await chat.press('Undo');
  await chat.see('Received undo');
  assert.deepEqual(errors, []);
});
