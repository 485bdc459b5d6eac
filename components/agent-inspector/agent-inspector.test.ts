import { expect } from 'chai';
import fc from 'fast-check';
import { AgentClient } from '../../src/agent/client.js';
import { define } from '../../src/browser/define.js';
import { emit } from '../../src/browser/events.js';
import { replayTransport } from '../../src/replay/index.js';
import { axeFindings, click, deep, deepAll, deepText, fixture, press, type, until } from '../../test/support/dom.js';
import { fuzzOptions } from '../../test/support/fuzz.js';
import { call, say, scripted, scriptedAgent } from '../../test/support/scripted-agent.js';
import { AgentInspector } from './agent-inspector.js';
import { KEPT_BODIES, Log } from './log.js';
import { recordingOf } from './save.js';

define('agent-inspector', AgentInspector);

async function inspect(agent) {
  const element = Object.assign(fixture('<agent-inspector></agent-inspector>'), { agent });
  await element.updateComplete;
  const shows = (text) => until(() => deepText(element).replace(/\s+/g, ' ').includes(text), text);
  const open = async (tab) => click(await until(() => deep(element, `#${tab}`)));
  return { element, shows, open };
}

function logOf(agent) {
  const log = new Log(agent, () => {});
  log.clear();
  agent.observe((notice) => log.take(notice));
  return log;
}

const RUN = [
  { type: 'STEP_STARTED', stepName: 'plan' },
  ...['Three ', 'days ', 'in Hue'].map((delta) => say(delta, 'answer')),
  { type: 'STEP_FINISHED', stepName: 'plan' },
  { type: 'STATE_SNAPSHOT', snapshot: { days: 2 } },
  { type: 'STATE_DELTA', delta: [{ op: 'replace', path: '/days', value: 3 }] },
  { type: 'STATE_DELTA', delta: [{ op: 'replace', path: '/cart/total', value: 1 }] },
  call('find', { city: 'Hue' }),
];

describe('<agent-inspector>', () => {
  it('lists events by run with deltas folded, filters them, and gives a payload on demand', async () => {
    const { agent } = scriptedAgent(RUN);
    const { element, shows } = await inspect(agent);
    await agent.send('Plan');
    await shows('TEXT_MESSAGE_CHUNK ×3 Three days in Hue');
    await shows('Run 1 · success');
    await shows('the page has no tool of that name');
    await click(deep(element, 'input'));
    await type('Snapshot');
    await until(() => deepAll(element, 'details').length === 1);
    expect(deep(element, 'input').value).to.equal('Snapshot');
    expect(deep(element, 'pre').textContent).to.equal('');
    await click(deep(element, 'summary'));
    await shows('"days": 2');
  });

  it('moves neither the page as it loads nor its tabs as faults are counted', async () => {
    const { agent } = scriptedAgent(RUN);
    const unloaded = fixture('<agent-inspector></agent-inspector>');
    const { height } = unloaded.getBoundingClientRect();
    const { element } = await inspect(agent);
    const places = () => deepAll(element, '[role=tab]').map(({ offsetLeft, offsetWidth }) => [offsetLeft, offsetWidth]);
    const before = places();
    await agent.send('Plan');
    await until(() => deepAll(element, '.badge').length === 2);
    expect([places(), element.getBoundingClientRect().height]).to.eql([before, height]);
  });

  it("keeps a request's body as it was sent, however many side requests follow", async () => {
    const { agent } = scriptedAgent();
    const { element, shows, open } = await inspect(agent);
    agent.observe(({ type }) => {
      if (type === 'run-start')
        agent.options.onRequest({ url: '/agent', method: 'POST', headers: new Headers(), body: '{"as":"sent"}' });
    });
    await agent.send('Plan');
    for (let count = 0; count < KEPT_BODIES; count++) await agent.request({});
    await open('Request');
    await click(await until(() => deepAll(element, 'summary').find((each) => each.textContent.includes('Body'))));
    await shows('"as": "sent"');
  });

  it('shows timing, the request and what each patch did, accessibly', async () => {
    const { agent } = scriptedAgent(RUN);
    agent.addTool({ name: 'find', handler: () => 'ok' });
    agent.addContext({ description: 'Season', value: 'dry' });
    const { element, shows, open } = await inspect(agent);
    await agent.send('Plan');
    await open('Events');
    const expected = [
      ['Step plan', 'First token', 'Tool find'],
      ['Toolsfind', 'ContextSeason'],
      ['/days 2 → 3', '"cart" does not exist'],
      ['No surface'],
      ['No widget'],
    ];
    await shows('Run 2');
    for (const texts of expected) {
      for (const scheme of ['light', 'dark']) {
        element.style.colorScheme = scheme;
        expect(await axeFindings(element)).to.deep.equal([]);
      }
      await press('ArrowRight');
      for (const text of texts) await shows(text);
    }
  });

  it('explains a surface message that was refused, inside an app’s shadow root', async () => {
    const { agent } = scriptedAgent();
    const { shows, open } = await inspect(agent);
    const app = document.body.appendChild(Object.assign(document.createElement('my-app'), { agent }));
    const source = app.attachShadow({ mode: 'open' }).appendChild(document.createElement('div'));
    emit(source, 'a2ui-error', { code: 'UNKNOWN_CATALOG', message: 'No such catalog' });
    app.remove();
    await open('Surfaces');
    await shows('No such catalog');
  });

  it('keeps the input of a call that is sent twice apart, and explains the call once', async () => {
    const sent = [
      { type: 'TOOL_CALL_START', toolCallId: 'c', toolCallName: 'find' },
      { type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta: '{}' },
      { type: 'TOOL_CALL_END', toolCallId: 'c' },
    ];
    const { agent } = scriptedAgent([...sent, ...sent]);
    const log = logOf(agent);
    await agent.send('Go');
    expect([log.runs[0].rows.filter(({ type }) => type === 'TOOL_CALL_ARGS').length, log.failures]).to.deep.equal([
      2, 1,
    ]);
  });

  it('keeps a bounded buffer and draws little of it', async () => {
    const { agent } = scriptedAgent(
      Array.from({ length: 130_000 }, (_, value) => ({ type: 'CUSTOM', name: `n${value}`, value })),
    );
    const log = logOf(agent);
    const { element, shows } = await inspect(agent);
    await agent.send('Go');
    await shows('n129999');
    expect(log.runs[0].events.length).to.be.within(80_000, 100_000);
    expect(deepAll(element, 'details').length).to.be.below(300);
  });
});

describe('a saved conversation', () => {
  async function saved() {
    const { agent } = scriptedAgent(RUN, [say('First try')], [say('Second try')], [say('Stopped'), call('ask', {})]);
    agent.addTool({ name: 'find', handler: () => ({ hotels: 2 }) });
    agent.addTool({ name: 'ask', view: () => 'Sure?' });
    agent.messages = [{ id: 'earlier', role: 'user', content: 'From before' }];
    const log = logOf(agent);
    await agent.send('Plan');
    await agent.regenerate();
    await agent.send('More');
    agent.stop();
    return { agent, text: recordingOf(log) };
  }

  async function played(text) {
    const agent = new AgentClient({ transport: await replayTransport(text), threadId: 'replay' });
    await agent.ready;
    await until(() => agent.status !== 'running');
    return agent;
  }

  it('replays to the same transcript, however the file was saved', async () => {
    const { agent, text } = await saved();
    const pretty = text
      .trim()
      .split('\n')
      .map((line) => JSON.stringify(JSON.parse(line), null, 2))
      .join('\n');
    for (const file of [text, pretty.replaceAll(/^ +/gm, ''), `\uFEFF${text.replaceAll('\n', '\r\n\r\n')}`, pretty]) {
      const replay = await played(file);
      expect([replay.messages, replay.state, replay.status]).to.deep.equal([agent.messages, agent.state, 'idle']);
    }
  });

  it('replays to the same transcript and state if it began in mid-run', async () => {
    const { agent } = scriptedAgent([
      say('One ', 'a'),
      say('two', 'a'),
      { type: 'STATE_SNAPSHOT', snapshot: { n: 1 } },
    ]);
    let log;
    agent.observe(({ type }) => type === 'messages' && agent.messages[1]?.content && (log ??= logOf(agent)));
    await agent.send('Count');
    await agent.send('Thanks');
    agent.setState({ n: 2 });
    const replay = await played(recordingOf(log));
    expect([replay.messages, replay.state, replay.status]).to.deep.equal([agent.messages, { n: 2 }, 'idle']);
  });

  it('has no run for a warning that came before the first request', async () => {
    const agent = new AgentClient({ transport: scripted([say('First')]), persist: 'tab' });
    const log = logOf(agent);
    await agent.ready;
    await agent.send('Hi');
    const replay = new AgentClient({ transport: await replayTransport(recordingOf(log)) });
    await replay.send('Hi');
    expect([log.runs[0].rows[0].type, replay.messages.at(-1).content]).to.eql(['STORAGE_KEY_MISSING', 'First']);
  });

  it('goes on past a run that a malformed event broke', async () => {
    const { agent } = scriptedAgent([say('Half'), { type: 'TEXT_MESSAGE_CONTENT', messageId: 'none', delta: 'x' }]);
    const log = logOf(agent);
    await agent.send('Go');
    expect((await played(recordingOf(log))).error.code).to.equal('MALFORMED_EVENT');
    await agent.send('Again');
    expect((await played(recordingOf(log))).messages).to.deep.equal(agent.messages);
  });

  it('grows with the conversation, not with its square', async () => {
    const { agent } = scriptedAgent(
      ...Array.from({ length: 20 }, (_, at) => [at % 2 ? say('Done') : call('find', {})]),
    );
    agent.addTool({ name: 'find', handler: () => 'ok' });
    const log = logOf(agent);
    for (let turn = 0; turn < 10; turn++) await agent.send(`Question ${turn}.`);
    expect(recordingOf(log).split('Question 0.')).to.have.length(2);
  });

  it('hides short, unnamed and escaped credentials, and leaves ordinary words in messages', async () => {
    const agent = new AgentClient({
      endpoint: '/agent?token=zq1&partner=zqletters',
      headers: { authorization: 'Bearer zq/a+b="c', 'x-api-key': 'zq/a+b="c-qz' },
      forwardedProps: { pin: 'zq2', session: { otp: 482913, language: 'english', role: 'assistant' } },
      async fetch(url, { headers }) {
        const key = headers.get('x-api-key');
        return new Response(`${url} ${encodeURIComponent(key)} ${JSON.stringify({ [key]: 1 })}`, { status: 401 });
      },
    });
    const log = logOf(agent);
    await agent.send('My english assistant');
    const text = recordingOf(log) + log.credentials.json(log.runs[0].http.url);
    expect(text)
      .to.include('My english assistant')
      .and.not.match(/zq|qz|482913/);
  });

  it('answers each request with the next run', async () => {
    const agent = new AgentClient({ transport: await replayTransport((await saved()).text) });
    agent.addTool({ name: 'find', handler: () => 'ok' });
    await agent.send('Anything');
    expect(agent.messages.at(-1).content).to.equal('First try');
  });

  it('names the damaged line', async () => {
    const lines = (await saved()).text.split('\n');
    const failure = (text) => replayTransport(text).catch(({ message }) => message);
    expect(await failure(lines.with(5, lines[5].slice(0, -4)).join('\n'))).to.match(/^Line 6 /);
    expect(await failure(lines.toSpliced(5, 1).join('\n'))).to.match(/^Line 4 .* eventCount/);
    expect(await failure(lines.slice(1).join('\n'))).to.match(/^Line 1 .* header/);
  });

  it('has the messages and no request credential', async () => {
    const secret = fc.stringMatching(/^zq[A-Za-z0-9._-]{6,24}$/);
    await fc.assert(
      fc.asyncProperty(fc.uniqueArray(secret, { minLength: 4, maxLength: 4 }), async (secrets) => {
        const [bearer, key, query, forwarded] = secrets;
        const agent = new AgentClient({
          endpoint: `/agent?access_token=${query}`,
          headers: async () => ({ authorization: `Bearer ${bearer}`, 'x-api-key': key }),
          forwardedProps: { auth: { jwt: forwarded } },
          async fetch(url, { headers, body }) {
            const echo = { type: 'RUN_ERROR', message: `Refused ${url} ${[...headers.values()].join(' ')}` };
            return new Response(
              [{ type: 'RUN_STARTED', input: JSON.parse(body) }, echo]
                .map((event) => `data: ${JSON.stringify(event)}\n\n`)
                .join(''),
            );
          },
        });
        const log = logOf(agent);
        await agent.send('Write to ann@example.org');
        const text = recordingOf(log) + log.credentials.json(log.runs[0].http);
        expect(text).to.include('ann@example.org').and.include('Refused');
        for (const planted of secrets) expect(text).to.not.include(planted);
      }),
      fuzzOptions(40),
    );
  });
});
