// Runs every test file that has a property test, or the files that are named, for longer and with a new seed.
import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { browserTests, NODE_TEST, nodeTests, testEnv } from './test-files.js';

const { FUZZ_SCALE = '20', FUZZ_SEED = String(randomInt(2 ** 31)) } = process.env;
const named = process.argv.slice(2);
const isWanted = (file) => (named.length ? named.includes(file) : readFileSync(file, 'utf8').includes('fuzzOptions('));

function passes(command, files) {
  const wanted = files.filter(isWanted);
  const env = { ...testEnv, FUZZ_SCALE, FUZZ_SEED };
  return (
    !wanted.length || spawnSync([command, ...wanted].join(' '), { shell: true, stdio: 'inherit', env }).status === 0
  );
}

const inNode = [...nodeTests('src'), ...nodeTests('test')];
const inBrowser = browserTests();
const unknown = named.filter((file) => !inNode.includes(file) && !inBrowser.includes(file));
if (unknown.length) {
  console.error(`Not a test file: ${unknown.join(', ')}. Give paths from the project's root.`);
  process.exit(1);
}

const settings = `FUZZ_SEED=${FUZZ_SEED} FUZZ_SCALE=${FUZZ_SCALE}`;
console.log(settings);
const passed = [passes(NODE_TEST, inNode), passes('npx web-test-runner', inBrowser)].every(Boolean);
console.log(`\n${passed ? 'Passed' : 'Failed'} with ${settings}`);
process.exitCode = passed ? 0 : 1;
