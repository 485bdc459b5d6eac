// One sample: a fresh browser and server, with the tools that a workload uses to act, measure and check.
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { launch } from './browser.mjs';
import { serve } from './server.mjs';

const PROBE = fileURLToPath(new URL('probe.js', import.meta.url));
const QUIET_MS = 150;
const BUSY_SHARE = 0.04;
const PARTS = { cpuMs: 'TaskDuration', styleMs: 'RecalcStyleDuration', layoutMs: 'LayoutDuration' };

export async function sample(subject, workload, options) {
  const server = await serve(subject);
  const browser = await launch();
  const context = await browser.newContext({ viewport: { width: 900, height: 800 } });
  const page = await context.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await page.addInitScript({ path: PROBE });
  await page.goto(server.url);
  const cdp = await context.newCDPSession(page);
  await cdp.send('Performance.enable', { timeDomain: 'threadTicks' });

  const spans = [];
  const metrics = async () =>
    Object.fromEntries((await cdp.send('Performance.getMetrics')).metrics.map((m) => [m.name, m.value]));

  // Deferred work counts too: wait until the main thread has been nearly idle twice in a row.
  async function settle() {
    for (let quiet = 0, before = await metrics(); quiet < 2;) {
      await page.evaluate(() => probe.frame());
      await sleep(QUIET_MS);
      const now = await metrics();
      const share = (now.TaskDuration - before.TaskDuration) / (now.Timestamp - before.Timestamp);
      quiet = share < BUSY_SHARE ? quiet + 1 : 0;
      before = now;
    }
  }

  let tracing = false;
  const tools = {
    page,
    cdp,
    server,
    subject,
    settle,
    load: () => page.evaluate((hasCss) => probe.load(hasCss), subject.hasCss),
    /** Hands data to the page ahead of time, so that its transfer is not measured. */
    give: (data) => page.evaluate((text) => void (window.input = JSON.parse(text)), JSON.stringify(data)),
    /** Adds the action to the sample's totals and returns its CPU time. */
    async measure(action, { untilQuiet = true } = {}) {
      if (!tracing) await browser.startTracing(page, { categories: ['toplevel'] });
      tracing = true;
      const start = await metrics();
      await action();
      if (untilQuiet) await settle();
      spans.push([start, await metrics()]);
      return totals(spans.slice(-1)).cpuMs;
    },
    async check(expected) {
      const problem = await page.evaluate((what) => probe.check(what), expected);
      if (problem && options.shot) await page.screenshot({ path: options.shot });
      if (problem) throw new Error(`wrong content: ${problem}`);
    },
    async footprint() {
      await cdp.send('HeapProfiler.collectGarbage');
      return { nodes: await page.evaluate(() => probe.countNodes()), heapMB: (await metrics()).JSHeapUsedSize / 1e6 };
    },
    gzipKB: () => sum([...server.fetched.values()].map((body) => gzipSync(body, { level: 9 }).length)) / 1000,
  };

  let timer;
  const capped = new Promise((_, reject) => {
    timer = setTimeout(async () => {
      const last = await Promise.race([metrics().catch(() => {}), sleep(1000)]);
      const used = last ? `, ${last.TaskDuration.toFixed(0)} s CPU` : '';
      reject(new Error(`did not finish in ${options.cap} s (${tracing ? 'measuring' : 'setting up'}${used})`));
    }, options.cap * 1000);
  });
  try {
    const extra = await Promise.race([workload.run(tools, options), capped]);
    if (options.shot) await page.screenshot({ path: options.shot });
    if (workload.once) return extra;
    return { ...totals(spans), longestMs: longestTask(await browser.stopTracing(), spans), ...extra };
  } catch (error) {
    return { failed: error.message.split('\n')[0], pageErrors: [...new Set(errors)].slice(0, 3) };
  } finally {
    clearTimeout(timer);
    server.close();
    await browser.close();
  }
}

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

function totals(spans) {
  const total = (name) => 1000 * sum(spans.map(([start, end]) => end[name] - start[name]));
  return Object.fromEntries(Object.entries(PARTS).map(([key, name]) => [key, total(name)]));
}

/** CPU time of the longest main-thread task inside a measured span. */
function longestTask(trace, spans) {
  const { traceEvents } = JSON.parse(trace);
  const thread = (event) => `${event.pid}/${event.tid}`;
  const main = new Set(traceEvents.filter((event) => event.args?.name === 'CrRendererMain').map(thread));
  const measured = ({ ts, dur }) =>
    spans.some(([start, end]) => ts + dur / 2 > start.Timestamp * 1e6 && ts + dur / 2 < end.Timestamp * 1e6);
  const tasks = traceEvents.filter(
    (event) => event.name === 'ThreadControllerImpl::RunTask' && main.has(thread(event)) && measured(event),
  );
  return tasks.reduce((longest, task) => Math.max(longest, (task.tdur ?? 0) / 1000), 0);
}
