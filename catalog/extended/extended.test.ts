import { expect } from 'chai';
import { Chart } from 'chart.js';
import { axeFindings, click, until } from '../../test/support/dom.js';
import { at, draw, text } from '../surface.harness.js';

it('Table sorts 10,000 rows and scrolls to the last with few of them drawn', async () => {
  const rows = Array.from({ length: 10_000 }, (_, index) => ({ name: `Item ${index}` }));
  const { one, all, texts, surface } = await draw(
    [{ component: 'Table', columns: [{ key: 'name' }], rows: at('/rows') }],
    { rows },
  );
  expect(await axeFindings(surface)).to.eql([]);
  await click(one('th button'));
  await click(one('th button'));
  expect([one('th').ariaSort, ...texts('td').slice(0, 2)]).to.eql(['descending', 'Item 9999', 'Item 9998']);
  one('.table').scrollTop = one('.table').scrollHeight;
  await until(() => texts('td').at(-1) === 'Item 0');
  expect(all('tr').length).to.be.below(100);
});

for (const variant of ['line', 'bar', 'area', 'pie']) {
  it(`Chart draws ${variant} with a data table, follows data and tokens, and lets go`, async () => {
    const { one, texts, write, surface } = await draw(
      [{ component: 'Chart', variant, data: at('/data'), x: 'day', series: [{ key: 'n' }] }],
      { data: [{ day: 'Mon', n: 2 }] },
    );
    const canvas = one('canvas');
    const chart: any = await until(() => Chart.getChart(canvas));
    await write('/data/0/n', 5);
    await until(() => chart.data.datasets[0].data[0] === 5);
    expect(texts('td')).to.eql(['5']);
    surface.style.width = '250px';
    await until(() => chart.width === 250 && canvas.offsetWidth === 250);
    expect(canvas.offsetHeight).to.equal(one('.plot').clientHeight);
    surface.style.setProperty('--agent-accent', 'rgb(1, 2, 3)');
    await until(() => String(chart.data.datasets[0].backgroundColor).includes('rgb(1, 2, 3)'));
    surface.remove();
    await until(() => !Chart.getChart(canvas));
  });
}

it('Accordion keeps what the reader opened', async () => {
  const { one, write } = await draw(
    [{ component: 'Accordion', items: [{ title: at('/title'), child: 'a' }] }, text('a', 'Inside')],
    { title: 'One' },
  );
  await click(one('summary'));
  await write('/title', 'Two');
  expect([one('details').open, one('details').textContent]).to.eql([true, 'TwoInside']);
});

it('Code keeps fences and markup as text', async () => {
  const code = '```\n<b>**x**</b>';
  const { one } = await draw([{ component: 'Code', code, language: 'md' }]);
  expect(one('pre').textContent.trim()).to.equal(code);
});

const displays = {
  Stat: { label: 'Sales', value: 'shown', change: '+2%', tone: 'success' },
  Facts: { items: [{ label: 'Order', value: 'shown' }] },
  Timeline: { items: [{ title: 'shown', time: 'Today' }] },
  Badge: { text: 'shown', tone: 'warning' },
  Progress: { label: 'shown', value: 40 },
  Alert: { title: 'Note', text: 'shown', tone: 'danger' },
};
for (const [component, props] of Object.entries(displays)) {
  it(`${component} draws with no setup and no axe finding`, async () => {
    const { one, errors, surface } = await draw([{ component, ...props }]);
    expect(one(`[part=${component.toLowerCase()}]`).textContent).to.contain('shown');
    expect([...errors, ...(await axeFindings(surface))]).to.eql([]);
  });
}

it('Table leaves out a column whose key has not arrived', async () => {
  const table = { component: 'Table', columns: at('/columns'), rows: [{ a: 1 }] };
  const { texts, errors } = await draw([table], { columns: [{ key: 'a' }, { label: 'Half' }] });
  expect([texts('th'), errors]).to.eql([['a'], []]);
});

it('Chart cuts long labels, and gives screen readers evenly spaced rows of a large one', async () => {
  const data = Array.from({ length: 3000 }, (_, y) => ({ x: y ? `Day ${y}` : 'word '.repeat(50), y }));
  const { all, one, errors } = await draw([{ component: 'Chart', x: 'x', series: [{ key: 'y' }], data }], {}, 'hidden');
  const rows = all('tr').slice(1);
  expect([errors, rows.length, one('table').ariaRowCount]).to.eql([[], 1500, '3001']);
  expect(rows[0].cells[0].textContent).to.equal(`${'word '.repeat(20)}…`);
  expect([rows.at(-1).ariaRowIndex, rows.at(-1).cells[0].textContent]).to.eql(['3000', 'Day 2998']);
});

it('Chart keeps room for its plot beside long labels', async () => {
  const data = Array.from({ length: 5 }, (_, y) => ({
    x: `${y}. How did you like the delivery of your last order?`,
    y,
  }));
  const { one, surface } = await draw([{ component: 'Chart', variant: 'bar', x: 'x', series: [{ key: 'y' }], data }]);
  surface.style.width = '340px';
  const chart: any = await until(() => Chart.getChart(one('canvas')));
  await until(() => chart.width === 340);
  expect(chart.chartArea.width).to.be.above(200);
  expect([chart.scales.x.ticks[0].label, chart.data.labels[0]]).to.eql(['0. How did you like the …', data[0].x]);
});

it('Table keeps long texts under its heading, and on one line in a window of rows', async () => {
  const rows = Array.from({ length: 201 }, (_, index) => ({ a: `${index} ${'word '.repeat(800)}` }));
  const { one, all, surface } = await draw([{ component: 'Table', columns: [{ key: 'a' }], rows }]);
  const cells = all('td');
  for (const cell of cells) expect(cell.offsetHeight).to.be.closeTo(cells[0].offsetHeight, 1);
  const sheet = cells.at(-10).querySelector('span[style]');
  // The window of rows must stay where it is, so the text is moved instead.
  const { left, top } = one('th').getBoundingClientRect();
  sheet.style.translate = `0 ${top - sheet.getBoundingClientRect().top}px`;
  expect(surface.shadowRoot.elementFromPoint(left + 100, top + 10).localName).to.equal('th');
});
