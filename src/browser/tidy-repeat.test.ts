import { expect } from 'chai';
import { html, render } from 'lit';
import { repeat } from './tidy-repeat.js';

it('a list whose items come, move and go keeps its elements and does not grow', () => {
  const box = document.createElement('div');
  const row = (id) => html`<b>${id}</b>`;
  const draw = (ids) => render(html`<i>(</i>${repeat(ids, (id) => id, row)}<i>)</i>`, box);
  draw(['a', 'kept', 'b']);
  const kept = box.children[2];
  const { length } = box.childNodes;
  for (let n = 0; n < 50; n++) draw(n % 2 ? ['kept', n, -n] : [n, `x${n}`, 'kept']);
  draw(['kept', 49, -49]);
  expect([box.textContent, box.children[1] === kept, box.childNodes.length]).to.eql(['(kept49-49)', true, length]);
});
