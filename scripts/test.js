// Runs every check in turn and stops at the first that fails.
import { readFileSync } from 'node:fs';
import { launchOptions } from './browser.js';
import { fail, run } from './steps.js';
import { NODE_TEST, nodeTests, testEnv as env } from './test-files.js';

run('Format', 'oxfmt --check');
run('Types', 'npm run -s typecheck');
run('Lint', 'npm run -s lint');

const generated = [
  'custom-elements.json',
  'html-custom-data.json',
  'docs/elements.md',
  'src/browser/frameworks/tags.ts',
];
const read = (file) => readFileSync(file, 'utf8');
const committed = generated.map(read);
run('Manifest', 'npm run -s manifest');
const stale = generated.filter((file, index) => read(file) !== committed[index]);
if (stale.length) fail(`Stale, and now written again: ${stale.join(', ')}. Commit the new text.`);

run('Build', 'npm run -s build');
// Installed here, so that test files that run side by side don't each try.
await launchOptions();
await launchOptions('firefox').catch(({ message }) => {
  env.SKIP_FIREFOX = `Firefox could not be installed: ${message}`;
  if (env.CI) fail(env.SKIP_FIREFOX);
  console.warn(`${env.SKIP_FIREFOX}\nThe widget guards will run in Chromium alone.`);
});
run('Core tests', `${NODE_TEST} ${nodeTests('src').join(' ')}`);
run('Element tests', 'web-test-runner');
run('Built package tests', `${NODE_TEST} ${nodeTests('test').join(' ')}`);
