import assert from 'node:assert/strict';
import { test } from 'node:test';
import { basicCatalog } from '../../catalog/basic/index.js';
import { defineCatalog } from './catalog.js';
import { call, create, startEngine } from './engine.harness.js';

for (const [way, receipt] of Object.entries({
  nested: call('pay', { key: call('nextKey') }),
  'in a template': call('formatString', { value: '${pay(key: nextKey())}' }),
})) {
  test(`an action that waits makes each call once, ${way}`, async () => {
    const made = [];
    const functions = [
      // It settles in the end, so that a repeat fails the test rather than hanging it.
      { name: 'nextKey', handler: () => Math.min(made.push('nextKey'), 9) },
      { name: 'pay', handler: async ({ key }) => (made.push('pay'), `Paid ${key}`) },
    ];
    const { engine, bind, sent, errors } = await startEngine([
      defineCatalog({ id: 'shop', extends: basicCatalog, functions }),
    ]);
    const action = { event: { name: 'paid', context: { receipt } } };
    engine.process(
      create({ catalogId: 'shop', components: [{ id: 'root', component: 'Button', child: 'a', action }] }),
    );
    bind('root').read().props.action();
    await new Promise(setImmediate);
    assert.deepEqual([errors, made, sent[0].action.context], [[], ['nextKey', 'pay'], { receipt: 'Paid 1' }]);
  });
}
