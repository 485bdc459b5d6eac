// Workloads for what the main table misses. Those of kind "kit" have no peer.
import { setTimeout as sleep } from 'node:timers/promises';
import { a2ui, answer, cardMessages, createSurface, deltas, random, rows, thread, times } from './content.mjs';
import { openChat, streamAnswer } from './workloads.mjs';

const pieces = (text, size) => times(Math.ceil(text.length / size), (i) => text.slice(i * size, (i + 1) * size));
const toolCall = (toolCallName, input, size) =>
  pieces(JSON.stringify(input), size).map((delta) => ({
    type: 'TOOL_CALL_CHUNK',
    toolCallId: 'call',
    toolCallName,
    delta,
  }));
const surface = (operations) => ({
  type: 'ACTIVITY_SNAPSHOT',
  messageId: 'surface',
  activityType: 'a2ui-surface',
  content: { a2ui_operations: operations },
});
const list = (row, items) => [
  createSurface(),
  a2ui('updateComponents', {
    components: [
      { id: 'root', component: 'List', children: { componentId: 'row', path: '/items' } },
      { id: 'row', ...row },
    ],
  }),
  a2ui('updateDataModel', { path: '/', value: { items } }),
];

const oneBlock = (selector, make) => ({
  kind: 'chat',
  rank: ['cpuMs', 'longestMs'],
  async run(t, { seed, scale }) {
    const rng = random(seed);
    await openChat(t);
    await streamAnswer(t, rng, 0, 3000, { text: make(rng, scale), selectors: [selector] });
  },
});

const kit = (run) => ({
  kind: 'kit',
  rank: [],
  async run(t, { seed, scale }) {
    await openChat(t);
    return run(t, random(seed), (count) => Math.round(count * scale));
  },
});

/** Sends a prompt and measures its answer. `meanwhile` runs beside it. */
async function play(t, events, rate, meanwhile) {
  await t.measure(async () => {
    await t.page.evaluate(() => void subject.send('Go'));
    const run = await t.server.run;
    await Promise.all([run.write(events, rate), meanwhile?.()]);
    await run.write(['m1z'], rate);
  });
}

/** Types during a stream, and gives the slowest time from a key to the next paint. */
async function typeDuringStream(t, rng, size, selector) {
  await t.page.locator(selector).first().focus();
  await t.page.evaluate(() => {
    window.slowest = 0;
    addEventListener('keydown', ({ timeStamp }) =>
      probe.frame().then(() => (slowest = Math.max(slowest, performance.now() - timeStamp))),
    );
  });
  const typed = rng.words(16);
  await play(t, deltas(rng, answer(rng, size(8000))), 500, () => t.page.keyboard.type(typed, { delay: 30 }));
  if ((await t.page.locator(selector).first().inputValue()) !== typed)
    throw new Error('wrong content: typed text was lost');
  return { slowestKeyMs: await t.page.evaluate(() => slowest) };
}

const showSurface = (t) =>
  t.page.evaluate(() => {
    const element = document.createElement('a2ui-surface');
    subject.chat.before(element);
    element.process(input);
    return element.updateComplete;
  });

const WIDGET = `<script>
  const post = (message) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
  onmessage = ({ data }) => data.id === 1 && post({ method: 'ui/notifications/initialized', params: {} });
  post({ id: 1, method: 'ui/initialize', params: { protocolVersion: '2026-01-26', appInfo: { name: 'app', version: '1' }, appCapabilities: {} } });
</script>`;
const ROUND_TRIP_MS = 300;

export const furtherWorkloads = {
  'stream-code': oneBlock(
    'pre',
    ({ words }, scale) =>
      `\`\`\`js\n${times(2000 * scale, (i) => `const v${i} = read("${words(2)}");${i % 100 === 99 ? ` // m${i}z` : ''}`).join('\n')}\n\`\`\``,
  ),
  'stream-table': oneBlock(
    'table',
    ({ words }, scale) =>
      `| a | b | c |\n| - | - | - |\n${times(500 * scale, (i) => `| ${words(2)} | **${words(1)}** | ${i % 50 === 49 ? `m${i}z` : i} |`).join('\n')}`,
  ),
  'stream-paragraph': oneBlock('strong', ({ words }, scale) =>
    times(550 * scale, (i) => `${words(13)} **${words(2)}**${i % 50 === 49 ? ` m${i}z` : ''}.`).join(' '),
  ),

  'token-delay': kit(async (t, _rng, size) => {
    await t.page.evaluate(() => {
      window.paintedAt = [];
      const root = subject.chat.shadowRoot;
      new MutationObserver(async () => {
        const shown = root.textContent.match(/t\d+z/g)?.length ?? 0;
        await probe.frame();
        while (paintedAt.length < shown) paintedAt.push(Date.now());
      }).observe(root, { subtree: true, childList: true, characterData: true });
    });
    const sentAt = [];
    await play(t, [], 1, async () => {
      for (let i = 0; i < size(600); i++) {
        sentAt.push(Date.now());
        await (await t.server.run).write([`t${i}z${i % 40 === 39 ? '\n\n' : ' '}`], Infinity);
        await sleep(7);
      }
    });
    const paintedAt = await t.page.evaluate(() => window.paintedAt);
    if (paintedAt.length !== sentAt.length) throw new Error('wrong content: tokens are missing');
    const delays = sentAt.map((at, i) => paintedAt[i] - at).toSorted((a, b) => a - b);
    return { medianDelayMs: delays[delays.length >> 1], p95DelayMs: delays[Math.floor(delays.length * 0.95)] };
  }),
  'tool-arguments': kit(async (t, rng, size) => {
    await t.page.evaluate(
      () => void subject.chat.agent.addToolView('save', ({ input }) => `rows ${input.items?.length}.`),
    );
    const items = rows(rng, size(20_000));
    await play(t, toolCall('save', { items }, 100), 3000);
    await t.check({ present: [`rows ${items.length}.`] });
  }),
  'render-ui': kit(async (t, rng, size) => {
    await t.page.evaluate(() => subject.chat.setAttribute('generative-ui', ''));
    const batches = cardMessages(rng, size(100)).map(({ updateComponents }) => updateComponents.components);
    const components = [batches.at(-1)[0], ...batches.flatMap((batch) => batch.slice(1))];
    await play(t, toolCall('render_ui', { surfaceId: 's', components }, 20), 1500);
    await t.check({ present: ['c0x0z', `c${batches.length - 1}x7z`], scroll: true });
  }),
  'state-patches': kit(async (t, rng, size) => {
    const groups = times(size(100), () => rows(rng, 1000));
    await t.give({ groups });
    await t.page.evaluate(() => subject.chat.agent.setState(input));
    const patch = (i) => [{ op: 'replace', path: `/groups/${rng.below(groups.length)}/${i}/value`, value: 'new' }];
    await play(
      t,
      times(1000, (i) => ({ type: 'STATE_DELTA', delta: patch(i) })),
      500,
    );
    const changed = await t.page.evaluate(
      () => subject.chat.agent.state.groups.flat().filter(({ value }) => value === 'new').length,
    );
    if (changed !== 1000) throw new Error('wrong content: patches are missing');
  }),
  'a2ui-snapshots': kit(async (t, rng, size) => {
    const items = rows(rng, size(300));
    await play(
      t,
      items.map((_, i) => surface(list({ component: 'Text', text: { path: 'name' } }, items.slice(0, i + 1)))),
      100,
    );
    await t.check({ present: [items.at(-1).name], scroll: true });
  }),
  'typing-composer': kit((t, rng, size) => typeDuringStream(t, rng, size, 'textarea')),
  'typing-form': kit(async (t, rng, size) => {
    const fields = rows(rng, size(200)).map(({ name }) => ({ name, value: '' }));
    await t.give(list({ component: 'TextField', label: { path: 'name' }, value: { path: 'value' } }, fields));
    await showSurface(t);
    await t.page.evaluate(() => void (document.querySelector('a2ui-surface').style = 'height:300px;overflow:auto'));
    return typeDuringStream(t, rng, size, 'a2ui-surface input');
  }),
  'custom-rows': kit(async (t, rng, size) => {
    await t.page.evaluate(() => {
      customElements.define(
        'bench-row',
        class extends HTMLElement {
          set name(text) {
            this.textContent = text;
          }
        },
      );
      subject.kit.registerComponent({
        name: 'Own',
        props: { type: 'object', properties: { name: { type: 'string' } } },
        view: 'bench-row',
      });
    });
    const items = rows(rng, size(1000));
    await t.give(list({ component: 'Own', name: { path: 'name' } }, items));
    await t.measure(() => showSurface(t));
    await t.check({ present: [items[0].name] });
  }),
  restore: kit(async (t, rng, size) => {
    const messages = thread(rng, size(5000));
    await t.give(messages);
    await t.page.evaluate(async () => {
      const agent = new subject.kit.AgentClient({ endpoint: '/agent', persist: 'local', storageKey: 'bench' });
      await agent.ready;
      agent.messages = input;
      await (await agent.threads()).export(agent.threadId);
    });
    await t.measure(() =>
      t.page.evaluate(() => {
        subject.chat.outerHTML =
          '<agent-chat endpoint="/agent" persist="local" storage-key="bench" style="height:100%"></agent-chat>';
        return document.querySelector('agent-chat').agent.ready;
      }),
    );
    await t.check({ present: [messages.at(-1).id], scroll: true });
  }),
  widgets: kit(async (t, _rng, size) => {
    await t.give({ html: WIDGET, count: size(20) });
    let readyAt;
    await t.measure(async () => {
      readyAt = await t.page.evaluate(
        () =>
          new Promise((resolve) => {
            const start = performance.now();
            const ready = [];
            addEventListener(
              'mcp-app-ready',
              () => ready.push(performance.now() - start) === input.count && resolve(ready),
            );
            subject.chat.agent.addActivityView('widget', {
              mount: (host) => {
                host.append(Object.assign(document.createElement('mcp-app-frame'), { html: input.html }));
                return { update() {}, destroy() {} };
              },
            });
            subject.show(
              Array.from({ length: input.count }, (_, i) => ({
                id: `w${i}`,
                role: 'activity',
                activityType: 'widget',
                content: {},
              })),
            );
          }),
      );
    });
    return { firstReadyMs: readyAt[0], allReadyMs: readyAt.at(-1) };
  }),
  'first-use': {
    kind: 'chat',
    rank: ['composerTrips', 'answerTrips'],
    once: true,
    async run(t) {
      await t.cdp.send('Network.enable');
      await t.cdp.send('Network.emulateNetworkConditions', {
        offline: false,
        latency: ROUND_TRIP_MS,
        downloadThroughput: -1,
        uploadThroughput: -1,
      });
      const trips = async (action) => {
        const start = performance.now();
        await action();
        return Math.floor((performance.now() - start) / ROUND_TRIP_MS);
      };
      // The first trip fetches the benchmark's own adapter, in which a peer is bundled.
      const composerTrips = await trips(() => t.load().then(() => t.page.evaluate(() => probe.usableInput())));
      const answerTrips = await trips(async () => {
        await t.page.evaluate(() => void subject.send('Hello'));
        await (await t.server.run).write(['## Hello\n\nthere'], Infinity);
        while (
          await t.page.evaluate(() => probe.frame().then(() => probe.check({ present: ['there'], absent: ['##'] })))
        );
      });
      return { composerTrips, answerTrips };
    },
  },
};
