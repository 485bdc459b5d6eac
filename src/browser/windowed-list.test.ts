import { expect } from 'chai';
import fc from 'fast-check';
import { fixture, frame, press, until } from '../../test/support/dom.js';
import { fuzzOptions } from '../../test/support/fuzz.js';
import { mendAnchoring } from './mend-anchoring.js';
import { WindowedList, windowedListStyles } from './windowed-list.js';

const range = (length, first = 0) => Array.from({ length }, (_, index) => first + index);

function setUp({ from = 'start', tag = 'button', realHeight = 40 } = {}) {
  const root = fixture('<div></div>').attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [windowedListStyles.styleSheet];
  root.innerHTML = `<div style="height:400px;overflow:auto"><div style="display:flex;flex-direction:column"></div></div>`;
  const scroller = root.firstChild;
  const live = new Map();
  const list = new WindowedList(scroller.firstChild, {
    from,
    rowHeight: 40,
    draw(key) {
      const node = Object.assign(document.createElement(tag), { textContent: key, className: 'row' });
      node.style.height = `${realHeight}px`;
      expect(live.has(key), `row ${key} is drawn once`).to.equal(false);
      live.set(key, node);
      return { node, destroy: () => live.delete(key) };
    },
  });
  const shown = () => [...root.querySelectorAll('.row')].map((node) => Number(node.textContent));
  return { list, root, scroller, live, shown };
}

describe('WindowedList', () => {
  it('draws all of an ordinary list at once', () => {
    const { list, shown } = setUp();
    list.set(range(300));
    expect(shown()).to.deep.equal(range(300));
  });

  it('draws little of a long list, from either end', async () => {
    for (const [from, first] of [
      ['start', 0],
      ['end', 99_999],
    ]) {
      const { list, shown } = setUp({ from });
      list.set(range(100_000));
      expect(shown()).to.include(first);
      await frame();
      await frame();
      expect(shown().length).to.be.below(150);
      list.destroy();
    }
  });

  it('draws what the reader scrolls or jumps to', async () => {
    const { list, scroller, live } = setUp();
    list.set(range(10_000));
    scroller.scrollTop = 5000 * 40;
    await until(() => live.has(5000) && live.has(5009));
    scroller.scrollTop = 1e9;
    await until(() => live.has(9999));
    expect(live.size).to.be.below(400);
  });

  it("holds the reader's place while rows of another height are drawn above", async () => {
    const { list, scroller, live } = setUp({ from: 'end', realHeight: 65 });
    await mendAnchoring(scroller, () => true);
    list.set(range(2000));
    for (let step = 0; step < 8; step++) await frame().then(() => (scroller.scrollTop = 1e9));
    const top = () => scroller.getBoundingClientRect().top;
    for (let step = 0; step < 25; step++) {
      const row = [...live.values()].find((node) => Math.abs(node.getBoundingClientRect().top - top() - 100) < 40);
      const before = row.getBoundingClientRect().top;
      scroller.scrollTop -= 200;
      await frame();
      await frame();
      expect(row.getBoundingClientRect().top - before).to.be.closeTo(200, 2);
    }
  });

  it('lets Tab visit every row in order', async () => {
    const { list, root, live } = setUp();
    list.set(range(3000));
    live.get(24).focus({ preventScroll: true });
    for (const expected of range(3, 25)) {
      await press('Tab');
      expect(root.activeElement.textContent).to.equal(String(expected));
    }
    await until(() => live.size === 3000);
  });

  it('draws everything for a search and for printing', async () => {
    const searched = setUp();
    searched.list.set(range(2000));
    dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyF', ctrlKey: true }));
    await until(() => searched.live.size === 2000);
    const printed = setUp();
    printed.list.set(range(2000));
    dispatchEvent(new Event('beforeprint'));
    expect(printed.shown()).to.deep.equal(range(2000));
  });

  it('moves no drawn row when keys are added around it or removed', () => {
    const { list, root, live } = setUp({ tag: 'input' });
    list.set(range(60));
    const observer = new MutationObserver(() => {});
    observer.observe(root, { childList: true, subtree: true });
    const input = live.get(30);
    list.set([...range(500, 1000), ...range(29, 1), 777, ...range(30, 30), 888]);
    const removed = observer.takeRecords().flatMap((record) => [...record.removedNodes]);
    expect(removed.some((node) => node.contains(input))).to.equal(false);
    expect(live.get(30)).to.equal(input);
  });

  it('shows the keys in order after any changes, and releases each row', () => {
    const keyLists = fc.oneof(
      fc.uniqueArray(fc.nat(80), { maxLength: 80, size: 'max' }),
      fc.tuple(fc.nat(700), fc.nat(200)).map(([length, first]) => range(length, first)),
    );
    fc.assert(
      fc.property(fc.array(keyLists, { maxLength: 6 }), fc.constantFrom('start', 'end'), (changes, from) => {
        const { list, live, shown, scroller } = setUp({ from });
        for (const [step, keys] of changes.entries()) {
          list.set(keys);
          list.append(-1 - step);
          if (keys.length) expect(list.reveal(keys[keys.length >> 1]).node.isConnected).to.equal(true);
          expect(shown()).to.deep.equal([...keys, -1 - step].filter((key) => live.has(key)));
        }
        list.drawAll(true);
        expect(shown()).to.have.length(changes.length && changes.at(-1).length + 1);
        list.destroy();
        expect([live.size, scroller.firstChild.childNodes.length]).to.deep.equal([0, 0]);
      }),
      fuzzOptions(60),
    );
  });
});
