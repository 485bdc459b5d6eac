import { expect } from 'chai';
import '../../components/a2ui-surface/index.js';
import { fixture, until } from '../../test/support/dom.js';
import { catalogFromManifest } from './index.js';

const field = (name, text, more = {}) => ({ kind: 'field', name, type: { text }, ...more });
const declarations = [
  {
    name: 'Chip',
    tagName: 'x-chip',
    description: 'A chip. It has a long story.',
    members: [
      field('value', 'string | undefined', { description: 'Its text. For HTML, use the slot.' }),
      field('size', "'s' | 'm'"),
      field('tags', 'string[]'),
      field('href', 'string', { description: 'Reflects the HTML attribute. It works without JavaScript.' }),
      field('src', 'string'),
      field('body', 'string', { description: 'Raw HTML to show.' }),
      ...['innerHTML', 'srcdoc', 'style', 'cssText', 'onclick', 'formAction'].map((name) => field(name, 'string')),
      field('allowScripts', 'boolean'),
      field('render', '() => string'),
      field('secret', 'string', { privacy: 'private' }),
      field('total', 'number', { readonly: true }),
    ],
    attributes: [{ name: 'with-icon', type: { text: 'boolean' } }],
    slots: [{ name: '' }, { name: 'value' }],
    events: [{ name: 'x-pick' }],
  },
  {
    name: 'Odd',
    tagName: 'x-odd',
    members: [
      ...['rawContent', 'dangerouslySetBody', 'richText', 'boxstyle', 'clickHandler'].map((name) =>
        field(name, 'string'),
      ),
      field('blurb', 'string', { description: 'HTML that goes in the default slot.' }),
      field('intro', 'string', { summary: 'The intro.', description: 'Passed to unsafeHTML.' }),
      field('look', 'string', { description: 'Inline styles for the box.' }),
      field('rule', 'string', { description: 'Evaluated on each click.' }),
      field('note', 'string | TrustedHTML'),
      field('skin', 'CSSResult', { default: "''" }),
      field('inner', 'string', { attribute: 'inner-html' }),
      field('fancy', 'boolean', { description: 'Treats the label as HTML.' }),
      field('format', "'text' | 'html'"),
      ...['srcDark', 'baseurl', 'imageLink', 'website', 'imageAlt', 'label', 'icon'].map((name) =>
        field(name, 'string'),
      ),
      field('where', 'string | URL'),
      field('url', 'string', { description: 'Where the link points.' }),
    ],
  },
  { name: 'Include', tagName: 'x-include', members: [field('src', 'string')] },
];
const manifest = { modules: [{ declarations }] };
customElements.define(
  'x-chip',
  class extends HTMLElement {
    value = '';
    size = 'm';
    href;
    src;
    tags;
  },
);

const propsOf = async (element) =>
  (await catalogFromManifest(manifest, { elements: [element] }).more.load()).components[0].props.properties;

async function draw(element, ...components) {
  const surface = fixture('<a2ui-surface></a2ui-surface>');
  const actions = [];
  surface.addEventListener('a2ui-action', ({ detail }) => actions.push(detail));
  surface.catalogs = [catalogFromManifest(manifest, { elements: [element] })];
  const send = async (operation, components) => {
    surface.process({ version: '1.0', [operation]: { surfaceId: 's', components } });
    await surface.updateComplete;
  };
  await send('createSurface', components);
  return {
    chip: surface.querySelector('x-chip, x-odd'),
    surface,
    actions,
    update: (next) => send('updateComponents', [next]),
  };
}

const chip = { id: 'root', component: 'XChip' };

describe('catalogFromManifest', () => {
  it('offers the safe, public members, the slots and the events', async () => {
    const props = await propsOf('x-chip');
    expect(props).to.have.all.keys(
      'value',
      'size',
      'tags',
      'href',
      'src',
      'withIcon',
      'children',
      'valueSlot',
      'onXPick',
    );
    expect(props.value).to.eql({ type: 'string', description: 'Its text.' });
    expect(props.size.enum).to.eql(['s', 'm']);
    expect(await propsOf('x-include')).to.eql({});
    expect(await propsOf({ tag: 'X-Chip', only: ['size'] })).to.have.all.keys('size');
  });

  it('sees markup, styles, script and addresses under unusual names', async () => {
    const roles = Object.entries(await propsOf('x-odd')).map(([name, { a2ui = 'text' }]) => [name, a2ui]);
    expect(Object.fromEntries(roles)).to.eql({
      srcDark: 'media',
      baseurl: 'media',
      imageLink: 'media',
      where: 'media',
      website: 'link',
      url: 'link',
      imageAlt: 'text',
      label: 'text',
      icon: 'text',
    });
  });

  it('checks the values of a text whose purpose is unclear', async () => {
    const odd = { id: 'root', component: 'XOdd' };
    const view = await draw('x-odd', { ...odd, icon: 'Data: 2 < 3' });
    expect(view.chip.icon).to.equal('Data: 2 < 3');
    const image = 'https://example.org/a.png';
    for (const icon of [' java\nscript:void 0', '//example.org', 'data:text/html,x', '<img src=x>', 'url(/a)', image]) {
      await view.update({ ...odd, icon, label: icon });
      expect([view.chip.icon, view.chip.label]).to.eql([undefined, icon]);
    }
    view.surface.setAttribute('media-hosts', 'example.org');
    expect(await until(() => view.chip.icon)).to.equal(image);
  });

  it('names what it has when a tag or a prop is wrong', async () => {
    expect(() => catalogFromManifest(manifest, { elements: ['x-no'] })).to.throw(/<x-no>.*x-chip, x-odd, x-include/);
    expect((await propsOf({ tag: 'x-chip', only: ['style'] }).catch((error) => error)).message).to.match(
      /not offer style/,
    );
  });

  it('sets props, fills slots, writes values back and sends events', async () => {
    const onXPick = { event: { name: 'pick', context: { bound: { '@path': '/v' } } } };
    const view = await draw(
      'x-chip',
      { ...chip, value: { '@path': '/v' }, size: 's', withIcon: true, valueSlot: ['t'], onXPick },
      { id: 't', component: 'Text', text: 'Inside' },
    );
    expect([view.chip.size, view.chip.hasAttribute('with-icon'), view.chip.firstChild.slot]).to.eql([
      's',
      true,
      'value',
    ]);
    view.chip.value = 'typed';
    view.chip.dispatchEvent(new CustomEvent('x-pick', { detail: { at: 2 } }));
    expect((await until(() => view.actions[0])).context).to.eql({ bound: 'typed', value: 'typed', detail: { at: 2 } });
    await view.update(chip);
    expect([view.chip.size, view.chip.hasAttribute('with-icon'), view.chip.children.length]).to.eql(['m', false, 0]);
  });

  it('holds addresses to the URL policy', async () => {
    const view = await draw('x-chip', { ...chip, href: 'https://example.org/', src: 'data:image/png,x' });
    expect([view.chip.href, view.chip.src]).to.eql(['https://example.org/', 'data:image/png,x']);
    for (const src of ['https://example.org/a.png', 'data:text/html,x', 'data:image/svg+xml,x']) {
      await view.update({ ...chip, href: 'javascript:void 0', src });
      expect([view.chip.href, view.chip.src]).to.eql([undefined, undefined]);
    }
  });

  it('hides a password in a stand-in whose manifest lists no type', async () => {
    const input = { id: 'root', component: 'TextField', label: 'PIN', variant: 'obscured' };
    const view = await draw({ tag: 'x-chip', replaces: 'TextField' }, input);
    expect(view.chip.getAttribute('type')).to.equal('password');
  });

  it('lets a stand-in button act only while its checks pass', async () => {
    const button = { id: 'root', component: 'Button', child: 't', action: { event: { name: 'go' } } };
    const view = await draw(
      { tag: 'x-chip', replaces: 'Button' },
      { ...button, '@checks': [{ condition: false, message: 'Not yet' }] },
    );
    view.chip.click();
    expect(view.chip.parentElement.textContent).to.equal('Not yet');
    await view.update({ ...button, action: { event: { name: 'now' } } });
    view.chip.click();
    expect((await until(() => view.actions[0])).name).to.equal('now');
  });
});
