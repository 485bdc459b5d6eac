// Runs the chosen workloads on the chosen subjects. The options are described in README.md.
import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from './lib/build.mjs';
import { print, ratios, summarise } from './lib/report.mjs';
import { sample } from './lib/sample.mjs';
import { workloads as compared } from './lib/workloads.mjs';
import { furtherWorkloads } from './lib/further-workloads.mjs';
import { subjects } from './subjects/index.mjs';

Object.assign(process.env, { COPILOTKIT_TELEMETRY_DISABLED: 'true', DO_NOT_TRACK: '1', SCARF_ANALYTICS: 'false' });

const NUMBERS = { seed: 1, scale: 1, rate: 500, runs: 3, cap: 90 };
const names = ['product', 'only', 'subjects', 'json', 'shots', ...Object.keys(NUMBERS)];
const { values: args } = parseArgs({ options: Object.fromEntries(names.map((name) => [name, { type: 'string' }])) });
args.product ??= join(import.meta.dirname, '..');
const options = Object.fromEntries(Object.entries(NUMBERS).map(([name, usual]) => [name, Number(args[name] ?? usual)]));

function pick(list, known) {
  const chosen = list?.split(',') ?? known;
  const unknown = chosen.find((name) => !known.includes(name));
  if (unknown) throw new Error(`Unknown name "${unknown}". Choose from: ${known.join(', ')}`);
  return chosen;
}

const workloads = { ...compared, ...furtherWorkloads };
const known = subjects.map(({ name }) => name);
// The product's variants run only when they are named.
const chosen = args.subjects
  ? pick(args.subjects, known)
  : subjects.flatMap(({ name, role }) => (role === 'variant' ? [] : name));
const wanted = ({ name, role }) => role === 'product' || chosen.includes(name);
const productDir = resolve(args.product, 'dist/cdn');
const built = new Map();
const report = [];
if (args.shots) await mkdir(args.shots, { recursive: true });

for (const name of pick(args.only, Object.keys(workloads))) {
  const workload = workloads[name];
  const entrants = subjects.filter((subject) => subject.kind === workload.kind && wanted(subject));
  if (!entrants.length) continue;
  const samples = new Map(entrants.map((subject) => [subject, []]));

  // Subjects take turns, so that a change in the machine's load falls on all of them.
  for (let run = 0; run < (workload.once ? 1 : options.runs); run++) {
    for (const [subject, taken] of samples) {
      if (taken.some(({ failed }) => failed)) continue;
      if (!built.has(subject)) built.set(subject, { ...subject, productDir, ...(await build(subject)) });
      const shot = args.shots && join(args.shots, `${name}-${subject.name}.png`);
      taken.push(await sample(built.get(subject), workload, { ...options, shot }));
    }
  }

  const results = [...samples].map(([subject, taken]) => summarise(subject, taken));
  const title = `${name} (seed ${options.seed}, scale ${options.scale})`;
  report.push({ workload: name, title, results, ratios: ratios(results, workload.rank) });
  print(report.at(-1));
  if (args.json) await writeFile(args.json, JSON.stringify({ options, report }, null, 2));
  if (results.some(({ role, failed }) => role === 'product' && failed)) process.exitCode = 1;
}
