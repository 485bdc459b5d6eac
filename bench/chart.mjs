// Draws the chart of docs/performance.md from saved runs: `node bench/chart.mjs RUN.json... > FILE.svg`.
import { readFileSync } from 'node:fs';

const WIDTH = 640;
const ROW = 24;
const LEFT = 138;
const LONGEST_BAR = 440;

const lowest = new Map();
for (const file of process.argv.slice(2)) {
  for (const { workload, ratios } of JSON.parse(readFileSync(file, 'utf8')).report) {
    if (ratios.length) lowest.set(workload, Math.min(lowest.get(workload) ?? Infinity, ratios[0].ratio));
  }
}

const unit = LONGEST_BAR / Math.max(...lowest.values());
const bottom = 12 + lowest.size * ROW;
const bars = [...lowest].map(([workload, ratio], row) => {
  const top = 12 + row * ROW;
  const width = Math.round(ratio * unit);
  return [
    `<text x="${LEFT - 10}" y="${top + 13}" text-anchor="end">${workload}</text>`,
    `<rect x="${LEFT}" y="${top}" width="${width}" height="17" rx="2" fill="#2b59d9"/>`,
    `<text x="${LEFT + width + 6}" y="${top + 13}">${ratio.toFixed(1)}×</text>`,
  ].join('');
});
const level = Math.round(LEFT + unit);

console.log(`<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${bottom + 28}" font-family="sans-serif" font-size="13" fill="#1b1d23">
<rect width="100%" height="100%" rx="8" fill="#fff"/>
${bars.join('\n')}
<path d="M${level} 6V${bottom}" stroke="#1b1d23" stroke-dasharray="3 3"/>
<text x="${level}" y="${bottom + 16}" text-anchor="middle">best peer</text>
</svg>`);
