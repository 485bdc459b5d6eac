// Runs the browser tests in `firefox` or `webkit`, which is the argument.
import { readFileSync } from 'node:fs';
import { launchOptions } from './browser.js';
import { run } from './steps.js';
import { NODE_TEST, nodeTests, testEnv } from './test-files.js';

const drivesTestBrowser = (file) => /\blaunch\((browserName)?\)|examples\.harness/.test(readFileSync(file, 'utf8'));

const builtTests = {
  firefox: nodeTests('test').filter(drivesTestBrowser),
  // The others need more of Puppeteer than test/support/webkit has.
  webkit: ['backends/chat', 'chat/offline', 'mcp/frame', 'mcp/guards', 'storage/persist'].map(
    (name) => `test/${name}.test.ts`,
  ),
};

const name = (testEnv.TEST_BROWSER = process.argv[2]);
await launchOptions(name);
run('Build', 'npm run -s build');
run('Element tests', 'web-test-runner');
run('Built package tests', `${NODE_TEST} ${builtTests[name].join(' ')}`);
