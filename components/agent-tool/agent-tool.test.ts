import { expect } from 'chai';
import { toolPropsReader } from '../../src/agent/tool-props.js';
import { define } from '../../src/browser/define.js';
import { click, fixture, type, until } from '../../test/support/dom.js';
import { call, scriptedAgent } from '../../test/support/scripted-agent.js';
import { AgentContext } from '../agent-context/agent-context.js';
import { AgentTool } from './agent-tool.js';

define('agent-tool', AgentTool);
define('agent-context', AgentContext);

const FORM = `<form id="trip" toolname="plan" tooldescription="Plan a trip">
  <label>City <input name="city" required maxlength="20"></label>
  <input name="start" type="date" min="2027-01-01" toolparamdescription="First day">
  <label>Guests <input name="guests" type="number" min="1" max="8"></label>
  <label>Pace <select name="pace"><option value="">Choose</option><option value="s">Slow</option><option>fast</option></select></label>
  <fieldset><legend>Likes</legend><label><input type="checkbox" name="likes" value="food">food</label><label><input type="checkbox" name="likes" value="art">art</label></fieldset>
  <label><input type="radio" name="seat" value="aisle">aisle</label><label><input type="radio" name="seat" value="window">window</label>
  <label><input type="checkbox" name="elements">Insured</label>
  <input name="ref" readonly value="R1" aria-label="Reference">
  <input name="a" type="password" value="secret1"><input name="b" type="hidden" value="secret2">
  <input name="c" autocomplete="one-time-code" value="secret3"><input name="d" autocomplete="billing CC-number" value="secret4">
  <input name="cardNumber" value="secret5"><div hidden><input name="e" value="secret6"></div><input name="f" style="display:none" value="secret7">
</form>`;

async function setUp(markup, ...runs) {
  const { agent, inputs } = scriptedAgent(...runs);
  const root = fixture(`<div>${FORM}${markup}</div>`);
  const parts = [...root.querySelectorAll('agent-tool, agent-context')];
  await Promise.all(parts.map((part) => Object.assign(part, { agent }).updateComplete));
  const result = () => JSON.parse(agent.messages.find(({ role }) => role === 'tool').content);
  const field = (name) => root.querySelector(`[name=${name}]`);
  return { agent, inputs, parts, form: root.firstChild, field, result };
}

describe('<agent-tool> and <agent-context>', () => {
  it('describe a form, and none of its secrets', async () => {
    const { agent, inputs } = await setUp(
      '<agent-tool for="trip"></agent-tool><agent-context description="Trip" for="trip"></agent-context>',
    );
    await agent.send('Hi');
    expect(inputs[0].tools).to.deep.equal([
      {
        name: 'plan',
        description: 'Plan a trip',
        parameters: {
          type: 'object',
          properties: {
            city: { type: 'string', maxLength: 20, description: 'City (required)' },
            start: { type: 'string', description: 'First day (YYYY-MM-DD; from 2027-01-01)' },
            guests: { type: 'integer', minimum: 1, maximum: 8, description: 'Guests' },
            pace: { type: 'string', enum: ['s', 'fast'], description: 'Pace ("s": Slow)' },
            likes: { type: 'array', items: { type: 'string', enum: ['food', 'art'] }, description: 'Likes' },
            seat: { type: 'string', enum: ['aisle', 'window'] },
            elements: { type: 'boolean', description: 'Insured' },
          },
        },
      },
    ]);
    expect(JSON.parse(inputs[0].context[0].value)).to.deep.equal({
      city: '',
      start: '',
      guests: null,
      pace: '',
      likes: [],
      seat: null,
      elements: false,
      ref: 'R1',
    });
  });

  it('offers no tool whose submit is an unknown word, and says so', async () => {
    const { agent, inputs } = await setUp('<agent-tool for="trip" submit="never"></agent-tool>');
    const messages = [];
    agent.observe(({ error }) => error && messages.push(error.message));
    await agent.send('Hi');
    expect(inputs[0].tools).to.eql([]);
    expect(messages.join()).to.contain('submit="never" is not known');
  });

  it('only fills a form whose toolautosubmit is off', async () => {
    const { agent, form, field } = await setUp('<agent-tool for="trip"></agent-tool>', [call('plan', { city: 'Hue' })]);
    form.setAttribute('toolautosubmit', 'off');
    await agent.send('Hi');
    expect([agent.status, field('city').value]).to.eql(['idle', 'Hue']);
  });

  it('fills a form as a user would, and marks it until the user edits', async () => {
    const values = {
      city: 'Huế',
      start: '2027-01-31',
      guests: 2,
      pace: 's',
      likes: ['art'],
      seat: 'window',
      elements: true,
    };
    const { agent, form, field, result } = await setUp('<agent-tool name="fill" for="trip"></agent-tool>', [
      call('fill', values),
    ]);
    const events = [];
    for (const name of ['input', 'change', 'submit'])
      form.addEventListener(name, ({ target }) => events.push(`${name} ${target.name}`));
    await agent.send('Fill it');
    expect(result()).to.deep.equal({ changed: Object.keys(values), errors: {}, submitted: false });
    expect(events).to.deep.equal(Object.keys(values).flatMap((name) => [`input ${name}`, `change ${name}`]));
    expect(Object.fromEntries(new FormData(form))).to.include({
      city: 'Huế',
      start: '2027-01-31',
      guests: '2',
      likes: 'art',
      seat: 'window',
    });
    expect(field('city').hasAttribute('data-agent-filled')).to.equal(true);
    await click(field('city'));
    await type('x');
    expect(field('city').hasAttribute('data-agent-filled')).to.equal(false);
  });

  it('returns what is wrong, and never fills a secret or read-only field', async () => {
    const values = { start: 'soon', guests: 99, pace: 'x', a: 'new', b: 'new', d: 'new', ref: 'new' };
    const { agent, form, field, result } = await setUp('<agent-tool name="fill" for="trip"></agent-tool>', [
      call('fill', values),
    ]);
    field('start').value = '2027-02-02';
    await agent.send('Fill it');
    expect(result().errors).to.have.keys([...Object.keys(values), 'city']);
    expect([...new FormData(form).values()])
      .to.include('2027-02-02')
      .and.not.include('new');
  });

  it('submits only after approval', async () => {
    const { agent, form } = await setUp('<agent-tool name="book" for="trip" submit></agent-tool>', [
      call('book', { city: 'Hue' }, 'c'),
    ]);
    let submits = 0;
    form.addEventListener('submit', (event) => (event.preventDefault(), submits++));
    await agent.send('Book');
    expect([agent.status, submits]).to.deep.equal(['waiting', 0]);
    toolPropsReader(agent, 'c')().approve();
    await until(() => agent.status === 'idle');
    expect(submits).to.equal(1);
  });

  it("is known by its form's name before any run, and takes no room", async () => {
    const { agent, parts } = await setUp('<agent-tool for="trip"></agent-tool>');
    expect([agent.tools.get('plan')?.name, parts[0].checkVisibility()]).to.deep.equal(['plan', false]);
  });

  it('use their current properties, and last as long as the element', async () => {
    const { agent, inputs, parts, result } = await setUp(
      '<agent-tool name="add"></agent-tool><agent-context description="Cart"></agent-context>',
      [call('add', { n: 2 })],
    );
    Object.assign(parts[0], { parameters: { type: 'object' }, handler: ({ n }) => ({ total: n + 1 }) });
    parts[1].value = { items: 3 };
    await agent.send('Add');
    expect([result(), inputs[0].context]).to.deep.equal([
      { total: 3 },
      [{ description: 'Cart', value: '{"items":3}' }],
    ]);
    parts.forEach((part) => part.remove());
    await agent.send('Again');
    expect(inputs.at(-1)).to.deep.include({ tools: [], context: [] });
  });

  it("send an element's shown text, and report a missing target without failing the run", async () => {
    const { agent, inputs } =
      await setUp(`<p id="note">Open late<span hidden>x</span></p><agent-context description="Note" for="note"></agent-context>
      <agent-context for="gone"></agent-context><agent-tool name="t" for="gone"></agent-tool>`);
    const codes = [];
    agent.observe(({ error }) => error && codes.push(error.code));
    await agent.send('Hi');
    expect(inputs[0]).to.deep.include({ tools: [], context: [{ description: 'Note', value: 'Open late' }] });
    expect([agent.status, codes]).to.deep.equal(['idle', ['TARGET_NOT_FOUND', 'TARGET_NOT_FOUND']]);
  });
});
