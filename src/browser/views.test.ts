import { expect } from 'chai';
import { html } from 'lit';
import { axeFindings, deepText, fixture } from '../../test/support/dom.js';
import { mountView, slotView } from './views.js';

const rethrow = (error) => {
  throw error;
};

describe('views', () => {
  it('shows a returned string as text', () => {
    const host = fixture('<div></div>');
    mountView(({ name }) => `<b>${name}</b>`, host, { name: 'Hue' }, rethrow);
    expect(host.textContent).to.equal('<b>Hue</b>');
  });

  it('gives a custom element its props as properties', () => {
    const host = fixture('<div></div>');
    const view = mountView('my-card', host, { city: 'Hue' }, rethrow);
    view.update({ city: 'Hanoi' });
    expect(host.firstChild.city).to.equal('Hanoi');
    view.destroy();
    expect(host.children).to.have.length(0);
  });

  it('reports a view that throws, and tries it again on the next update', () => {
    const host = fixture('<div></div>');
    const errors = [];
    const view = mountView(
      ({ city }) => html`<b>${city.name}</b>`,
      host,
      { city: { name: 'Hue' } },
      errors.push.bind(errors),
    );
    view.update({});
    expect([errors.length, host.textContent]).to.deep.equal([1, '']);
    view.update({ city: { name: 'Hanoi' } });
    expect(host.textContent).to.equal('Hanoi');
  });

  it('keeps a slotted view in the light DOM', async () => {
    const owner = fixture('<div></div>');
    const view = slotView(() => html`<button>Book</button>`, owner, {}, rethrow);
    owner.attachShadow({ mode: 'open' }).append(view.slot);
    expect(owner.querySelector('button').checkVisibility()).to.equal(true);
    expect(await axeFindings(owner)).to.deep.equal([]);
    view.destroy();
    expect(deepText(owner)).to.equal('');
  });
});
