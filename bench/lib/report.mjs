// Medians, tables and ratios.

function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function summarise({ name, role }, samples) {
  const failure = samples.find((sample) => sample.failed);
  if (failure) return { name, role, ...failure, samples };
  const figures = Object.keys(samples[0]).map((key) => [key, median(samples.map((sample) => sample[key]))]);
  return { name, role, figures: Object.fromEntries(figures), samples };
}

/** Best peer divided by product, for each ranked figure; above 1 the product is ahead. */
export function ratios(results, rank) {
  const product = results.find((result) => result.role === 'product')?.figures;
  const peers = results.filter((result) => result.role === 'peer' && result.figures);
  if (!product || !peers.length) return [];
  return rank.map((figure) => {
    const [best] = peers.toSorted((a, b) => a.figures[figure] - b.figures[figure]);
    return { figure, peer: best.name, ratio: best.figures[figure] / product[figure] };
  });
}

export function print({ title, results, ratios }) {
  const columns = Object.keys(results.find((result) => result.figures)?.figures ?? {});
  const line = (name, role, cells) =>
    name.padEnd(26) + role.padEnd(8) + cells.map((cell) => cell.padStart(14)).join('');
  console.log(`\n## ${title}\n${line('subject', 'role', columns)}`);
  for (const { name, role, figures, failed } of results) {
    const cells = failed ? [`  ${failed}`] : columns.map((key) => figures[key].toFixed(figures[key] < 100 ? 1 : 0));
    console.log(line(name, role, cells));
  }
  for (const { figure, peer, ratio } of ratios) console.log(`${figure}: ${peer} / product = ${ratio.toFixed(2)}x`);
}
