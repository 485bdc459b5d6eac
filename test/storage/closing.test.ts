// A page that goes away while its writes are under way.
import assert from 'node:assert/strict';
import { json } from 'node:stream/consumers';
import { after, before, test } from 'node:test';
import { call, run, sse, text } from '../../src/agent/agent.harness.js';
import { launch, openPage, unless } from '../support/browser.js';
import { serve } from '../support/serve.js';
import { holdWrites } from './storage.harness.js';

const PAGE = `<script type="module">
  import { AgentClient } from '/cdn/agentic-elements.js';
  const agent = (window.agent = new AgentClient({ endpoint: '/agent', persist: 'local', storageKey: location.search }));
  agent.addTool({ name: 'pay', needsApproval: true, handler: () => 'paid' });
  window.say = (content) => agent.send(content).then(() => agent.thread.save());
  window.seen = () => agent.ready.then(() => [agent.status, ...agent.messages.map(({ content }) => content || 'call')]);
</script>`;

async function answer(request, response) {
  const { content } = (await json(request)).messages.at(-1);
  const id = crypto.randomUUID();
  if (content === 'bulk') return response.end(sse(run(text(id, 'x'.repeat(6_000_000)))));
  response.end(sse(run(content === 'pay' ? call(id, 'pay') : text(id, `Re ${content}`))));
}

let browser, site;
before(async () => {
  [browser, site] = await Promise.all([launch(), serve({ '/': PAGE, '/away': '<p>Away', '/agent': answer })]);
});
after(() => (site.close(), browser.close()));

const tabOf = async (owner) => (await openPage(browser, `${site.url}/?${owner}`)).page;
const seenIn = (page) => page.evaluate(() => seen());
const notesIn = (page) =>
  page.evaluate(() =>
    [localStorage, sessionStorage].flatMap(Object.keys).filter((key) => key.includes(location.search)),
  );

/** Sends a message that the page will not get stored. */
async function sendUnsaved(page, content) {
  await page.evaluate(holdWrites);
  await page.evaluate((given) => agent.send(given), content);
}

async function tabAfter(owner, earlier) {
  const page = await tabOf(owner);
  await page.evaluate(async (earlier) => {
    await agent.ready;
    for (const content of earlier) await say(content);
  }, earlier);
  return page;
}

/** Closes a tab, and waits until `witness` can see a note with `words` in it. */
async function close(page, witness, words) {
  const owner = new URL(page.url()).search;
  await page.close();
  await witness.waitForFunction(
    (owner, words) => Object.entries(localStorage).some(([key, note]) => key.includes(owner) && note.includes(words)),
    { polling: 10 },
    owner,
    words,
  );
}

const withoutAnswers = (seen) => seen.filter((each) => !each.startsWith('Re '));

/** A tab on the site that stores nothing. */
const bystander = async () => (await openPage(browser, `${site.url}/away`)).page;

for (const [where, earlier] of [
  ['a new thread', []],
  ['a stored thread', ['hi']],
]) {
  test(`a reload straight after an approval appears in ${where} keeps it and the user's message`, async () => {
    const page = await tabAfter(earlier.length, earlier);
    await sendUnsaved(page, 'pay');
    const before = await seenIn(page);
    assert.deepEqual([before[0], ...before.slice(-2)], ['waiting', 'pay', 'call']);
    for (let reloads = 0; reloads < 2; reloads++) {
      await page.reload();
      assert.deepEqual(await seenIn(page), before);
    }
    assert.deepEqual(await notesIn(page), []);
    await page.close();
  });
}

const writesOnClose = unless({ firefox: 'Firefox often drops what a closing tab writes to local storage' });
for (const [what, content, noted, expected, options = {}] of [
  ['an approval', 'pay', 'approval', ['waiting', 'pay', 'call'], writesOnClose],
  ["the user's words, if the answer is too large for a note", 'bulk', '"bulk"', ['idle', 'bulk']],
]) {
  test(`a tab that is closed in mid-write keeps ${what}`, options, async () => {
    const [page, next] = [await tabAfter(content, []), await bystander()];
    const address = page.url();
    await sendUnsaved(page, content);
    await close(page, next, noted);
    await next.goto(address);
    assert.deepEqual([await seenIn(next), await notesIn(next)], [expected, []]);
    await next.close();
  });
}

test("the user's words outlive a page that gets no chance to write as it ends", async () => {
  const page = await tabAfter('sudden', ['hi']);
  await sendUnsaved(page, 'more');
  await page.evaluate(() => (Storage.prototype.setItem = Storage.prototype.removeItem = () => {}));
  await page.reload();
  assert.deepEqual(await seenIn(page), ['idle', 'hi', 'Re hi', 'more']);
  await page.close();
});

test('an edit in mid-write takes away the messages that followed', async () => {
  const page = await tabAfter('edit', ['hi', 'more']);
  await page.evaluate(holdWrites);
  await page.evaluate(() => agent.edit(agent.messages[0].id, 'hello'));
  await page.reload();
  assert.deepEqual(await seenIn(page), ['idle', 'hello', 'Re hello']);
  await page.close();
});

test('two tabs that are closed in mid-write on one thread both keep their words', async () => {
  const [first, second, next] = [await tabAfter('two', ['hi']), await tabAfter('two', []), await bystander()];
  await sendUnsaved(first, 'first');
  await second.evaluate(() => agent.send('second'));
  await close(second, next, 'second');
  await close(first, next, 'first');
  await next.goto(`${site.url}/?two`);
  assert.deepEqual(withoutAnswers(await seenIn(next)).toSorted(), ['first', 'hi', 'idle', 'second']);
  await next.close();
});

for (const [what, act, expected] of [
  ['gone on with', () => say('later'), ['idle', 'hi', 'Re hi', 'later', 'Re later', 'pay']],
  ['cleared', () => agent.threads().then((threads) => threads.clear()), ['idle']],
  ['deleted', () => agent.threads().then((threads) => threads.delete(agent.threadId)), ['idle']],
]) {
  test(`what was left unsaved does not undo a thread that another tab has ${what}`, async () => {
    const owner = what.slice(0, 4);
    const [page, other] = [await tabAfter(owner, ['hi']), await tabAfter(owner, [])];
    await sendUnsaved(page, 'pay');
    await close(page, other, 'pay');
    await other.evaluate(act);
    assert.equal((await notesIn(other)).length > 0, expected.includes('pay'));
    await other.reload();
    assert.deepEqual(await seenIn(other), expected);
    await other.close();
  });
}

test('a damaged note is dropped, and the next is stored', async () => {
  const [page, next] = [await tabAfter('damaged', ['hi']), await bystander()];
  await sendUnsaved(page, 'more');
  await close(page, next, 'more');
  await next.evaluate(() => {
    const key = Object.keys(localStorage).find((each) => each.includes('?damaged'));
    for (const [at, junk] of ['{', 'null', '{}'].entries()) localStorage[key.replace(/[^,]+$/, at)] = junk;
  });
  await next.goto(`${site.url}/?damaged`);
  assert.deepEqual([withoutAnswers(await seenIn(next)), await notesIn(next)], [['idle', 'hi', 'more'], []]);
  await next.close();
});
