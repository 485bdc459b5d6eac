// Runs every check in turn and stops at the first that fails.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { sep } from 'node:path';
import { launchOptions } from './browser.js';

const env = { ...process.env, COPILOTKIT_TELEMETRY_DISABLED: 'true', DO_NOT_TRACK: '1' };

function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

function run(title, command) {
  console.log(`\n== ${title}`);
  if (spawnSync(command, { shell: true, stdio: 'inherit', env }).status !== 0) fail(`${title} failed.`);
}

const nodeTests = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((file) => `${folder}/${file.replaceAll(sep, '/')}`)
    .filter((file) => file.endsWith('.test.ts') && !file.startsWith('src/browser/'))
    .join(' ');

run('Format', 'oxfmt --check');
run('Types', 'npm run -s typecheck');
run('Lint', 'npm run -s lint');

const committed = readFileSync('custom-elements.json', 'utf8');
run('Manifest', 'npm run -s manifest');
if (readFileSync('custom-elements.json', 'utf8') !== committed) {
  fail('custom-elements.json was stale. It has been written again: commit it.');
}

run('Build', 'npm run -s build');
await launchOptions();
const nodeTest = 'node --import tsx --test --test-reporter=spec --test-concurrency=2';
run('Core tests', `${nodeTest} ${nodeTests('src')}`);
run('Element tests', 'web-test-runner');
run('Built package tests', `${nodeTest} ${nodeTests('test')}`);
