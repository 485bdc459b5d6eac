import { esbuildPlugin } from '@web/dev-server-esbuild';
import { chromeLauncher } from '@web/test-runner';
import puppeteer from 'puppeteer-core';
import { launchOptions } from './scripts/browser.js';

export default {
  files: ['{components,catalog,src/browser}/**/*.test.ts'],
  hostname: '127.0.0.1',
  nodeResolve: { exportConditions: ['browser', 'production'] },
  preserveSymlinks: true,
  // Real keys and focus need the page to be the only one in front.
  concurrency: 1,
  browsers: [chromeLauncher({ puppeteer, launchOptions: await launchOptions() })],
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 300_000,
  testFramework: { config: { timeout: 30_000 } },
  plugins: [esbuildPlugin({ ts: true, target: 'es2023', tsconfig: 'tsconfig.json' })],
};
