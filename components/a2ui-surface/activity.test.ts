import { expect } from 'chai';
import { basicCatalog } from '../../catalog/basic/index.js';
import { click, fixture, type, until } from '../../test/support/dom.js';
import { drive, heard, mountChat, scriptedAgent } from '../agent-chat/chat.harness.js';

const snapshot = (content, activityType = 'a2ui-surface') => ({
  type: 'ACTIVITY_SNAPSHOT',
  messageId: 'a',
  activityType,
  content,
});
const form = [
  { id: 'root', component: 'Column', children: ['note', 'pin', 'go'] },
  { id: 'note', component: 'Text', text: { path: '/note' } },
  { id: 'pin', component: 'TextField', label: 'PIN', variant: 'obscured', value: { path: '/pin' } },
  {
    id: 'go',
    component: 'Button',
    child: 'words',
    action: { event: { name: 'go', context: { pin: { path: '/pin' } } } },
  },
  { id: 'words', component: 'Text', text: 'Unlock' },
];
const write = (path, value) => ({ version: 'v0.9', updateDataModel: { path, value } });
const operations = (note, sendDataModel = false) => [
  { version: 'v0.9', createSurface: { catalogId: basicCatalog.id, sendDataModel } },
  { version: 'v0.9', updateComponents: { components: form } },
  write('/', { note, pin: '' }),
];

async function started() {
  const view = mountChat();
  void view.chat.send('Hi');
  return { ...view, first: await view.run() };
}

it('shows building, retrying and failed', async () => {
  const { first, shows, part } = await started();
  expect(first.input.context).to.eql([]);
  first.emit(snapshot({ status: 'building' }));
  await shows('Building the view');
  first.emit(snapshot({ status: 'retrying', attempt: 2, maxAttempts: 3 }));
  await shows('try 2 of 3');
  first.emit(snapshot({ status: 'failed', error: 'No root' }));
  first.finish();
  await shows('No root');
  expect(part('progress').role).to.equal('alert');
});

it('stops saying that it builds when the run is stopped', async () => {
  const { first, shows, text, chat } = await started();
  first.emit(snapshot({ status: 'building' }));
  await shows('Building the view');
  chat.stop();
  expect(text()).not.to.contain('Building');
});

it('keeps typed text through cumulative snapshots, and sends the model that was asked for', async () => {
  const { first, shows, all, button, run, chat } = await started();
  const errors = heard(chat, 'a2ui-error');
  first.emit(snapshot({ a2ui_operations: operations('One', true) }));
  await shows('One');
  await click(await until(() => all('[type=password]')[0]));
  await type('12');
  first.emit(snapshot({ a2ui_operations: operations('Two', true) }));
  await shows('Two');
  await type('3');
  first.finish();
  await click(await button('Unlock'));
  const { a2uiAction, a2uiClientDataModel } = (await run(1)).input.forwardedProps;
  expect([a2uiAction.userAction.context, errors]).to.eql([{ pin: '123' }, []]);
  expect(a2uiClientDataModel.surfaces).to.eql({ default: { note: 'Two', pin: '123' } });
});

it('applies deltas, and keeps a password out of the visible message', async () => {
  const { first, shows, all, button, run } = await started();
  const activityType = 'generative-ui-surface';
  const patch = [{ op: 'add', path: '/operations/-', value: write('/note', 'Two') }];
  first.emit(snapshot({ surfaceId: 'default', operations: operations('One') }, activityType));
  first.emit({ type: 'ACTIVITY_DELTA', messageId: 'a', activityType, patch });
  first.finish();
  await shows('Two');
  await click(await until(() => all('[type=password]')[0]));
  await type('123');
  await click(await button('Unlock'));
  expect((await run(1)).input.messages.at(-1).content).to.equal('Unlock\npin: ••••');
});

it('draws in its target, in the chat once the target has gone, and nowhere in a new thread', async () => {
  const provider = fixture(
    '<agent-provider endpoint="/agent"><a2ui-surface surface-id="side"></a2ui-surface><agent-chat></agent-chat></agent-provider>',
  );
  const [side, chat] = provider.children;
  const server = scriptedAgent();
  provider.options = { fetch: server.fetch };
  void chat.send('Hi');
  const first = await server.run();
  first.emit(
    snapshot({ surfaceId: 'default', target: 'side', operations: operations('One') }, 'generative-ui-surface'),
  );
  first.finish();
  await until(() => side.shadowRoot.textContent.includes('One'));
  expect(drive(chat).text()).not.to.contain('One');
  side.remove();
  await drive(chat).shows('One');
  provider.prepend(side);
  await side.updateComplete;
  provider.agent.newThread();
  await until(() => !side.shadowRoot.textContent);
});

it('tells the agent what could not be drawn', async () => {
  const { first, button, run } = await started();
  const components = [{ id: 'note', component: 'Hologram' }];
  const mistake = { version: 'v0.9', updateComponents: { components } };
  first.emit(snapshot({ a2ui_operations: [...operations('One'), mistake] }));
  first.finish();
  await click(await button('Unlock'));
  const entry = (await run(1)).input.context.find(({ description }) => description.includes('could not draw'));
  expect(entry.value).to.equal('Surface "default", component "note": Its catalog has no component "Hologram".');
});
