import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createContext, Script } from 'node:vm';
import fc from 'fast-check';
import { fuzzOptions } from '../../test/support/fuzz.js';
import { PROXY_PAGE } from './proxy-page.js';

const source = /<script>(.*)<\/script>/s.exec(PROXY_PAGE)[1];
const script = new Script(`(contentWindow) => { ${source}; widget = { contentWindow }; return onmessage; }`);

/** The proxy's own script, between a widget and a host that record what they get. */
function startProxy() {
  const [toHost, toWidget, timers] = [[], [], []];
  const contentWindow = { postMessage: (message) => toWidget.push(message) };
  const context = createContext({
    self: {},
    origin: 'null',
    parent: { postMessage() {} },
    setTimeout: (run) => timers.push(run),
    MessageChannel: class {
      port1 = { postMessage: (message) => toHost.push(message) };
    },
  });
  const onmessage = script.runInContext(context)(contentWindow);
  return {
    toWidget,
    post: (message) => onmessage({ source: contentWindow, data: { ...message, jsonrpc: '2.0' } }),
    relayed: () => toHost.splice(0).flatMap((each) => (typeof each === 'string' ? JSON.parse(each) : [])),
    nextSecond: () => timers.shift()?.(),
  };
}

test('a large typed array is refused before its keys are listed', () => {
  const { post, toWidget } = startProxy();
  post({ id: 1, method: 'tools/call', params: { bytes: new Uint8Array(200_000_000) } });
  assert.match(toWidget[0].error.message, /values a second/);
});

test('whatever a widget posts, each request is relayed or refused, rates hold, and the last size arrives', () => {
  const SIZE = 'ui/notifications/size-changed';
  const value = fc.anything({
    maxDepth: 2,
    withBigInt: true,
    withMap: true,
    withBoxedValues: true,
    withTypedArray: true,
  });
  const method = fc.constantFrom('ping', 'ui/initialize', 'notifications/message', 'ui/notifications/sandbox-x');
  const odd = fc.record({ id: value, method: fc.oneof(method, value), params: value }, { requiredKeys: [] });
  const burst = fc.record({
    kind: fc.constantFrom('ping', 'ui/initialize', SIZE, 'odd'),
    count: fc.oneof(fc.integer({ min: 1, max: 8 }), fc.integer({ min: 150, max: 250 })),
    params: value,
    odd,
  });
  fc.assert(
    fc.property(fc.array(fc.array(burst, { maxLength: 4 }), { maxLength: 3 }), (seconds) => {
      const { post, relayed, toWidget, nextSecond } = startProxy();
      const [asked, heard] = [[], []];
      let height = 0;
      for (const bursts of seconds) {
        for (const { kind, count, params, odd } of bursts) {
          for (let n = 0; n < count; n++) {
            if (kind === 'odd') post(odd);
            else if (kind === SIZE) post({ method: SIZE, params: { height: ++height } });
            else post({ id: `request ${asked.push(`request ${asked.length + 1}`)}`, method: kind, params });
          }
        }
        const messages = relayed();
        const countOf = (name) => messages.filter(({ method }) => method === name).length;
        assert.ok(messages.length <= 800 && countOf(SIZE) <= 200 && countOf('ui/initialize') <= 5);
        assert.equal(countOf('ui/notifications/sandbox-x'), 0);
        heard.push(...messages);
        nextSecond();
      }
      heard.push(...relayed());
      const settled = [...heard, ...toWidget].map(({ id }) => id).filter((id) => asked.includes(id));
      assert.deepEqual([settled.length, new Set(settled)], [asked.length, new Set(asked)]);
      assert.equal(heard.findLast(({ method }) => method === SIZE)?.params.height ?? 0, height);
    }),
    fuzzOptions(60),
  );
});
