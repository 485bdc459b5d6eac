// The workloads. `kind` picks the subjects; `rank` lists the figures that a product is compared on.
import {
  a2ui,
  answer,
  cardMessages,
  createSurface,
  deltas,
  listMessages,
  markersIn,
  random,
  rows,
  thread,
  times,
} from './content.mjs';

const MARKDOWN = ['h2', 'li', 'table', 'pre', 'strong, b, [data-streamdown=strong]'];
const APP = `<p id="out"></p><script>
  const post = (message) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
  onmessage = ({ data }) => {
    if (data.id === 1) post({ method: 'ui/notifications/initialized', params: {} });
    if (data.method === 'ui/notifications/tool-result') out.textContent = data.params.content[0].text;
  };
  post({ id: 1, method: 'ui/initialize', params: { protocolVersion: '2026-01-26', appInfo: { name: 'app', version: '1' }, appCapabilities: {} } });
</script>`;

const scaled = (count, scale) => Math.max(2, Math.round(count * scale));
const even = (count) => count + (count % 2);

export async function openChat(t) {
  await t.load();
  await t.page.evaluate(() => probe.usableInput());
  await t.settle();
}

const showThread = (t) => t.page.evaluate(() => subject.show(input));

// The stream stops halfway until the first half is seen, so drawing only at the end fails.
export async function streamAnswer(t, rng, bytes, rate, { text = answer(rng, bytes), selectors = MARKDOWN } = {}) {
  const parts = deltas(rng, text);
  const firstHalf = parts.splice(0, parts.length >> 1);
  await t.measure(async () => {
    await t.page.evaluate(() => void (window.sent = subject.send('Tell me more')));
    await (await t.server.run).write(firstHalf, rate);
  });
  await t.check({ present: markersIn(firstHalf.join('')).slice(0, -1), scroll: true });
  await t.settle();
  await t.measure(async () => {
    const run = await t.server.run;
    await run.write(parts, rate);
    run.end();
    await t.page.evaluate(() => window.sent.then(() => {}));
  });
  await t.check({ present: markersIn(text), selectors: t.subject.plain ? [] : selectors, scroll: true });
}

/** Each inner array of messages is delivered in a frame of its own. */
async function feed(t, frames, measured) {
  await t.give(frames);
  const deliver = () =>
    t.page.evaluate(async () => {
      for (const messages of input) {
        for (const message of messages) subject.process(message);
        await probe.frame();
      }
      await subject.done?.();
    });
  await (measured ? t.measure(deliver) : deliver().then(t.settle));
}

async function mountList(t, items, measured) {
  await t.load();
  await t.settle();
  await feed(t, [listMessages(items)], measured);
}

async function checkList(t, items, absent = []) {
  await t.check({ present: Object.values(items[0]), absent, selectors: ['button, [role=button]'] });
  await t.check({ present: Object.values(items.at(-1)), absent, scroll: true });
}

const protocol = (prior) => ({
  kind: 'protocol',
  rank: ['cpuMs'],
  async run(t, { seed, scale }) {
    const rng = random(seed);
    const text = answer(rng, prior ? 4000 : 20000 * scale);
    const parts = deltas(rng, text);
    await t.load();
    await t.give(thread(rng, Math.round(prior * scale)));
    let received;
    const cpuMs = await t.measure(async () => {
      const sent = t.page.evaluate(() => subject.send(input));
      sent.catch(() => {});
      const run = await t.server.run;
      await run.write(parts, Infinity);
      run.end();
      received = await sent;
    });
    if (received !== text) throw new Error('wrong content: the assembled message differs');
    return { eventsPerCpuS: (parts.length * 1000) / cpuMs };
  },
});

export const workloads = {
  'size-chat': {
    kind: 'chat',
    once: true,
    rank: ['gzipKB'],
    async run(t, { seed }) {
      await openChat(t);
      const beforeSendKB = t.gzipKB();
      await streamAnswer(t, random(seed), 2000, 1000);
      return { gzipKB: t.gzipKB(), beforeSendKB };
    },
  },
  'size-a2ui': {
    kind: 'a2ui',
    once: true,
    rank: ['gzipKB'],
    async run(t, { seed }) {
      const items = rows(random(seed), 3);
      await mountList(t, items, false);
      await checkList(t, items);
      return { gzipKB: t.gzipKB() };
    },
  },
  'size-mcp': {
    kind: 'mcp',
    once: true,
    rank: ['gzipKB'],
    async run(t) {
      await t.load();
      await t.give({ html: APP, result: { content: [{ type: 'text', text: 'm1z' }] } });
      await t.page.evaluate(() => subject.open(input));
      const shown = (frame) =>
        frame.evaluate(() => document.getElementById('out')?.textContent === 'm1z').catch(() => false);
      do await t.settle();
      while (!(await Promise.all(t.page.frames().map(shown))).includes(true));
      return { gzipKB: t.gzipKB() };
    },
  },
  startup: {
    kind: 'chat',
    rank: ['cpuMs'],
    async run(t) {
      const start = () => t.load().then(() => t.page.evaluate(() => probe.usableInput()));
      await t.settle();
      await t.measure(start, { untilQuiet: false });
    },
  },
  'chat-stream': {
    kind: 'chat',
    rank: ['cpuMs', 'longestMs'],
    async run(t, { seed, scale, rate }) {
      await openChat(t);
      await streamAnswer(t, random(seed), 20000 * scale, rate * Math.max(1, scale));
    },
  },
  'chat-stream-long': {
    kind: 'chat',
    rank: ['cpuMs', 'longestMs'],
    async run(t, { seed, scale, rate }) {
      const messages = thread(random(seed + 1), even(scaled(500, scale)));
      await openChat(t);
      await t.give(messages);
      await showThread(t);
      await t.settle();
      await t.check({ present: [messages.at(-1).id], scroll: true });
      await streamAnswer(t, random(seed), 20000, rate);
    },
  },
  'chat-open': {
    kind: 'chat',
    rank: ['cpuMs', 'longestMs', 'nodes', 'heapMB'],
    async run(t, { seed, scale }) {
      const messages = thread(random(seed), even(scaled(1000, scale)));
      await openChat(t);
      await t.give(messages);
      await t.measure(() => showThread(t));
      const footprint = await t.footprint();
      await t.check({
        present: messages.slice(-2).map(({ id }) => id),
        selectors: t.subject.plain ? [] : ['li, pre'],
        scroll: true,
      });
      return footprint;
    },
  },
  'a2ui-mount': {
    kind: 'a2ui',
    rank: ['cpuMs', 'longestMs', 'nodes', 'heapMB'],
    async run(t, { seed, scale }) {
      const items = rows(random(seed), scaled(1000, scale));
      await mountList(t, items, true);
      const footprint = await t.footprint();
      await checkList(t, items);
      return footprint;
    },
  },
  'a2ui-update': {
    kind: 'a2ui',
    rank: ['cpuMs', 'longestMs'],
    async run(t, { seed, scale }) {
      const rng = random(seed);
      const items = rows(rng, scaled(1000, scale));
      await mountList(t, items, false);
      const stale = [];
      const updates = times(items.length, (i) => {
        const row = [0, items.length - 1][i] ?? rng.below(items.length);
        stale.push(items[row].value);
        items[row].value = `u${i}z`;
        return a2ui('updateDataModel', { path: `/items/${row}/value`, value: items[row].value });
      });
      const each = Math.ceil(updates.length / 100);
      await feed(
        t,
        times(100, (i) => updates.slice(i * each, (i + 1) * each)),
        true,
      );
      await checkList(t, items, stale);
    },
  },
  'a2ui-stream': {
    kind: 'a2ui',
    rank: ['cpuMs', 'longestMs'],
    async run(t, { seed, scale }) {
      const batches = cardMessages(random(seed), scaled(100, scale));
      await t.load();
      await feed(t, [[createSurface()]], false);
      await feed(
        t,
        batches.map((batch) => [batch]),
        true,
      );
      await t.check({ present: ['c0x0z'] });
      await t.check({ present: times(8, (j) => `c${batches.length - 1}x${j}z`), scroll: true });
    },
  },
  'a2ui-replace': {
    kind: 'a2ui',
    rank: ['cpuMs'],
    async run(t, { seed, scale }) {
      const items = rows(random(seed), scaled(1000, scale));
      await mountList(t, items, false);
      const stale = items[0].value;
      items[0].value = 'u0z';
      await feed(t, [[a2ui('updateDataModel', { path: '/', value: { items } })]], true);
      await checkList(t, items, [stale]);
    },
  },
  protocol: protocol(0),
  'protocol-long': protocol(1000),
};
