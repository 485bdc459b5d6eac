import { esbuildPlugin } from '@web/dev-server-esbuild';
import { chromeLauncher } from '@web/test-runner';
import puppeteer from 'puppeteer-core';
import { launchOptions } from './scripts/browser.js';
import { webkitLauncher } from './test/support/webkit/launcher.js';

const { FUZZ_SCALE, FUZZ_SEED } = process.env;
const scale = Number(FUZZ_SCALE ?? 1);
const globals = `Object.assign(globalThis, ${JSON.stringify({ FUZZ_SCALE, FUZZ_SEED })})`;

const options = await launchOptions();

export default {
  files: ['{components,catalog,src/browser}/**/*.test.ts'],
  hostname: '127.0.0.1',
  nodeResolve: { exportConditions: ['browser', 'production'] },
  preserveSymlinks: true,
  // Real keys and focus need the page to be the only one in front.
  concurrency: 1,
  browsers: [options.browser === 'webkit' ? webkitLauncher() : chromeLauncher({ puppeteer, launchOptions: options })],
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 300_000 * scale,
  testFramework: { config: { timeout: 30_000 * scale } },
  testRunnerHtml: (framework) =>
    `<!doctype html><html><body><script>${globals}</script><script type="module" src="${framework}"></script></body></html>`,
  plugins: [esbuildPlugin({ ts: true, target: 'es2023', tsconfig: 'tsconfig.json' })],
};
