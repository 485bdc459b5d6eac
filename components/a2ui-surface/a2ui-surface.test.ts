import { expect } from 'chai';
import { html } from 'lit';
import * as z from 'zod/mini';
import { at, call, draw, text } from '../../catalog/surface.harness.js';
import { click, deep, deepAll, deepText, fixture, press, type, until } from '../../test/support/dom.js';
import { heard } from '../agent-chat/chat.harness.js';
import { basicCatalog, defineCatalog, registerComponent } from './index.js';

const column = (children, id = 'root') => ({ id, component: 'Column', children });
const creation = (surfaceId, words) => ({
  version: '1.0',
  createSurface: { surfaceId, catalogId: basicCatalog.id, components: [text('root', words)] },
});
const undo = [];
const register = (component) => undo.push(registerComponent(component));
afterEach(() => undo.splice(0).forEach((each) => each()));

function changesIn(surface) {
  const records = [];
  const observer = new MutationObserver((found) => records.push(...found));
  observer.observe(surface.shadowRoot, { subtree: true, childList: true, characterData: true, attributes: true });
  return records;
}

describe('updates', () => {
  it('change one node for one value, even when the whole model is resent', async () => {
    const items = Array.from({ length: 40 }, (_, index) => `Row ${index}`);
    const view = await draw([column({ componentId: 't', path: '/items' }), text('t', at('.'))], { items });
    const changes = changesIn(view.surface);
    await view.write('/', { items });
    expect(changes).to.have.length(0);
    await view.write('/', { items: items.with(7, 'New') });
    expect(changes).to.have.length(1);
    expect(view.texts('.text')[7]).to.equal('New');
  });

  it('are drawn in batches during a stream, and at once for `updateComplete`', async () => {
    const view = await draw([text('root', at('/n'))], { n: 'start' });
    const changes = changesIn(view.surface);
    const [{ surfaceId }] = await view.surface.inspect();
    const write = (value) =>
      view.surface.process({ version: '1.0', updateDataModel: { surfaceId, path: '/n', value } });
    for (let count = 1; count <= 200; count++) await Promise.resolve(write(`n${count}`));
    await until(() => view.texts('.text')[0] === 'n200');
    expect(changes.length).to.be.below(100);
    write('last');
    await view.surface.updateComplete;
    expect(view.texts('.text')).to.eql(['last']);
  });

  it('keep focus, caret and text while children arrive, move and pass the windowing length', async () => {
    const field = { id: 'f', component: 'TextField', label: 'Name', value: at('/name') };
    const view = await draw([column(['late', 'f']), field]);
    const input = view.one('input');
    await click(input);
    await type('Ann');
    await press('ArrowLeft');
    const more = Array.from({ length: 400 }, (_, index) => text(`t${index}`, 'More'));
    await view.send('updateComponents', { components: [text('late', 'Late'), { ...field, label: 'Who' }] });
    await view.send('updateComponents', { components: [column(['f', 'late'])] });
    await view.send('updateComponents', { components: [column(['late', 'f', ...more.map(({ id }) => id)]), ...more] });
    await type('X');
    expect([view.one('input'), input.value, view.texts('.text')[0]]).to.eql([input, 'AnXn', 'Late']);
    expect(view.actions).to.eql([]);
  });

  it('draw a child as often as it is named, and follow a change of its type', async () => {
    const view = await draw([column(['a', 'a']), text('a', 'A')]);
    expect(view.texts('.text')).to.eql(['A', 'A']);
    await view.send('updateComponents', { components: [{ id: 'a', component: 'Divider' }] });
    expect([view.all('hr').length, view.all('.text').length]).to.eql([2, 0]);
  });

  it('survive a move of the element', async () => {
    const view = await draw([{ component: 'Text', text: at('/a') }], { a: 'One' });
    const node = view.one('.text');
    fixture(view.surface);
    await view.write('/a', 'Two');
    expect([view.one('.text'), node.textContent]).to.eql([node, 'Two']);
  });
});

describe('bad input', () => {
  const cases = {
    'an unknown type': [[{ id: 'c0', component: 'Nope' }], /"c0".*Nope/],
    'a cycle': [[column(['root'], 'c0')], /contains itself/],
    'a forbidden path': [[text('c0', at('/__proto__/x'))], /__proto__/],
    'a forbidden address': [[{ id: 'c0', component: 'Image', url: 'javascript:void 0' }], /not allowed/],
    'an address with no scheme': [[{ id: 'c0', component: 'Image', url: '//example.org/a.png' }], /not allowed/],
    'a context that is a list': [
      [{ id: 'c0', component: 'Button', child: 'ok', action: { event: { name: 'go', context: [] } } }],
      /event.context/,
    ],
  };
  for (const [name, [components, cause]] of Object.entries(cases)) {
    it(`${name} is reported, and the rest draws`, async () => {
      const view = await draw([column(['c0', 'ok']), text('ok', at('/ok')), ...components]);
      await view.write('/ok', 'Still here');
      expect(view.errors[0].message).to.match(cause);
      expect(view.errors.length).to.be.below(3);
      expect(view.texts('.text')).to.eql(['Still here']);
    });
  }

  it('refuses a text that a template multiplies', async () => {
    const long = text('t', call('formatString', { value: '${/word}'.repeat(1000) }));
    const model = { rows: Array(200).fill(0), word: 'word '.repeat(150) };
    const view = await draw([column({ componentId: 't', path: '/rows' }), long], model, 'hidden');
    expect(view.errors.map(({ message }) => message).join()).to.match(/"t".*limit of 2000000 characters/);
    expect(view.all('.text')).to.have.length(2);
  });

  it('keeps a component to its allowed parents and children', async () => {
    const roles = { children: 'children' };
    register({ name: 'Menu', roles, allowedChildren: ['Dish'], view: ({ children }) => html`${children}` });
    register({ name: 'Dish', allowedParents: ['Menu'], view: () => 'Soup' });
    const menu = { id: 'menu', component: 'Menu', children: ['dish', 'words'] };
    const view = await draw([column(['menu', 'dish']), menu, { id: 'dish', component: 'Dish' }, text('words', 'No')]);
    expect(view.errors.map(({ code, componentId }) => `${code} ${componentId}`)).to.have.members([
      'UNALLOWED_CHILD words',
      'UNALLOWED_PARENT dish',
    ]);
    expect(deepText(view.surface).match(/Soup|No/g)).to.eql(['Soup']);
  });

  it('explains an unresolved binding', async () => {
    const { surface } = await draw([{ component: 'Text', text: at('/user/nmae') }], { user: { name: 'Ann' } });
    const [{ problems }] = await surface.inspect();
    expect(problems).to.eql([{ componentId: 'root', message: 'Nothing is at /user/nmae. /user has name.' }]);
  });
});

describe('sources', () => {
  it('reads a script child, and shows only the surface that surface-id names', async () => {
    const json = JSON.stringify([creation('a', 'First'), creation('b', 'Second')]);
    const surface = fixture(
      `<a2ui-surface surface-id="b"><script type="application/json">${json}</script></a2ui-surface>`,
    );
    await surface.updateComplete;
    expect(deepText(surface)).to.equal('Second');
  });

  it('follows the text of its script child', async () => {
    const script = Object.assign(document.createElement('script'), { type: 'application/json', text: '[]' });
    const surface = fixture('<a2ui-surface></a2ui-surface>');
    surface.append(script);
    await surface.updateComplete;
    (script.firstChild as Text).data = JSON.stringify(creation('a', 'Later'));
    await until(() => surface.shadowRoot.textContent === 'Later');
  });

  it('keeps its nodes for a fresh but equal messages list', async () => {
    const surface = fixture('<a2ui-surface></a2ui-surface>');
    surface.messages = [creation('a', 'First')];
    await surface.updateComplete;
    const changes = changesIn(surface);
    surface.messages = new Proxy([creation('a', 'First')], {});
    await surface.updateComplete;
    expect([deepText(surface), changes.length]).to.eql(['First', 0]);
  });

  it('reads src, starts afresh when it changes, and reports a failure', async () => {
    const address = (words) => URL.createObjectURL(new Blob([`\uFEFF${JSON.stringify(creation('a', words))}\r\n`]));
    const surface = fixture(`<a2ui-surface src="${address('First')}"></a2ui-surface>`);
    const errors = [];
    surface.addEventListener('a2ui-error', ({ detail }) => errors.push(detail.code));
    await surface.updateComplete;
    expect(deepText(surface)).to.equal('First');
    surface.src = address('Second');
    await surface.updateComplete;
    expect(deepText(surface)).to.equal('Second');
    surface.src = URL.createObjectURL(new Blob(['<html>\n<p>Sign in</p>']));
    await surface.updateComplete;
    expect(errors).to.eql(['INVALID_JSON']);
  });

  const two = [creation('a', 'Một'), creation('b', '二')];
  const lines = two.map((message) => JSON.stringify(message));
  const files = {
    'JSONL with a BOM, CRLF and blank lines': `\uFEFF\r\n${lines.join('\r\n\r\n')}\r\n`,
    'a pretty-printed list with a BOM and CRLF': `\uFEFF${JSON.stringify(two, null, '\t').replaceAll('\n', '\r\n')}`,
    'pretty-printed messages, one after another': two.map((message) => JSON.stringify(message, null, 2)).join('\n'),
  };
  const ways = {
    'process()': (surface, file) => surface.process(file),
    messages: (surface, file) => (surface.messages = file),
    src: (surface, file) => (surface.src = URL.createObjectURL(new Blob([file]))),
    'a script': (surface, file) =>
      surface.append(Object.assign(document.createElement('script'), { type: 'application/JSON', text: file })),
  };
  for (const [way, give] of Object.entries(ways)) {
    for (const [name, file] of Object.entries(files)) {
      it(`reads ${name} through ${way}`, async () => {
        const surface = fixture('<a2ui-surface></a2ui-surface>');
        const errors = heard(surface, 'a2ui-error');
        give(surface, file);
        await until(() => deepText(surface) === 'Một二');
        expect(errors).to.eql([]);
      });
    }

    it(`reports a first line that is not JSON through ${way}, and reads on`, async () => {
      const surface = fixture('<a2ui-surface></a2ui-surface>');
      const errors = heard(surface, 'a2ui-error');
      give(surface, `// Exported today\n${lines.join('\n')}`);
      await until(() => deepText(surface) === 'Một二');
      expect(errors.map(({ code }) => code)).to.eql(['INVALID_JSON']);
    });

    it(`reports many lines that are not JSON once through ${way}, and reads on`, async () => {
      const surface = fixture('<a2ui-surface></a2ui-surface>');
      const errors = heard(surface, 'a2ui-error');
      give(surface, lines.join(`\n${'oops\n'.repeat(20_000)}`));
      await until(() => deepText(surface) === 'Một二');
      expect(errors.map(({ code }) => code)).to.eql(['INVALID_JSON']);
    });
  }

  it('gives capabilities and the models that were asked for', async () => {
    const surface = fixture('<a2ui-surface></a2ui-surface>');
    surface.process({ version: '1.0', createSurface: { surfaceId: 'a', sendDataModel: true, dataModel: { n: 1 } } });
    const { a2uiRendererCapabilities, a2uiRendererDataModel } = await surface.metadata({ inlineCatalogs: true });
    expect(a2uiRendererCapabilities['1.0'].inlineCatalogs[0].components.Text.required).to.eql(['text']);
    expect(a2uiRendererDataModel).to.eql({ version: '1.0', surfaces: { a: { n: 1 } } });
  });
});

describe("a page's own components", () => {
  customElements.define('test-panel', class extends HTMLElement {});

  it('fill in when registered late, with zod props and a setter', async () => {
    const view = await draw(
      [column(['r', 't']), { id: 'r', component: 'Rating', stars: at('/n') }, text('t', at('/n'))],
      { n: '2' },
    );
    register({
      name: 'Rating',
      props: z.object({ stars: z.number() }),
      view: ({ stars, setStars }) => html`<button @click=${() => setStars(stars + 1)}>${stars} stars</button>`,
    });
    await view.surface.updateComplete;
    await click(view.surface.querySelector('button'));
    await view.surface.updateComplete;
    expect(deepText(view.surface)).to.equal('3 stars3');
  });

  it("get styled children and actions through A2UI's common types", async () => {
    const common = (name) => ({ $ref: `common_types.json#/$defs/${name}` });
    const properties = { title: common('DynamicString'), children: common('ChildList'), onClose: common('Action') };
    register({ name: 'Panel', props: { allOf: [common('ComponentCommon'), { properties }] }, view: 'test-panel' });
    const onClose = { event: { name: 'close', context: { title: at('/title') } } };
    const view = await draw(
      [
        { component: 'Panel', title: at('/title'), children: ['card'], onClose },
        { id: 'card', component: 'Card', child: 'inner' },
        { id: 'inner', component: 'Panel', title: 'Inner' },
      ],
      { title: 'Outer' },
    );
    const [outer, inner] = view.surface.querySelectorAll('test-panel');
    expect([outer.title, inner.title, inner.checkVisibility()]).to.eql(['Outer', 'Inner', true]);
    expect(getComputedStyle(deep(outer, '.card')).borderTopWidth).to.equal('1px');
    outer.onClose({ why: 'done' });
    expect(view.actions[0].context).to.eql({ title: 'Outer', why: 'done' });
    await view.send('deleteSurface');
    expect(view.surface.children).to.have.length(0);
  });

  it('get no address that the policy withholds', async () => {
    const roles = { src: 'media', href: 'link' };
    register({ name: 'Tile', roles, view: ({ src, href }) => `${src ?? 'no media'}, ${href ?? 'no link'}` });
    const view = await draw([{ component: 'Tile', src: 'https://example.org/a', href: at('/h') }], {
      h: 'javascript:1',
    });
    expect(deepText(view.surface)).to.equal('no media, no link');
    view.surface.mediaHosts = 'example.org';
    await view.write('/h', 'tel:1');
    expect(deepText(view.surface)).to.equal('https://example.org/a, tel:1');
  });

  it('replace a built-in one, and take down only themselves by throwing', async () => {
    const view = await draw([column(['d', 't']), { id: 'd', component: 'Divider' }, text('t', 'Rest')]);
    const broken = () => {
      throw new Error('Broken');
    };
    const components = [{ name: 'Divider', view: broken }];
    view.surface.catalogs = [defineCatalog({ id: basicCatalog.id, extends: basicCatalog, components })];
    await until(() => view.errors.length);
    expect(view.errors[0].message).to.equal('Surface "s", component "d": Broken');
    expect([deepText(view.surface), deepAll(view.surface, 'hr')]).to.eql(['Rest', []]);
  });
});
