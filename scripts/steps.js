// Runs the steps of a test script, and stops at the first that fails.
import { spawnSync } from 'node:child_process';
import { testEnv as env } from './test-files.js';

export function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

export function run(title, command) {
  console.log(`\n== ${title}`);
  if (spawnSync(command, { shell: true, stdio: 'inherit', env }).status !== 0) fail(`${title} failed.`);
}
