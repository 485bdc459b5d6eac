import { launchWebKit } from './browser.js';

/** A launcher for the web test runner, which opens one test file at a time. */
export function webkitLauncher() {
  let browser;
  const pages = new Map();
  return {
    name: 'WebKit',
    // The runner's key, mouse and viewport commands then work on `getPage`.
    type: 'puppeteer',
    getPage: (id) => pages.get(id),
    isActive: (id) => pages.has(id),
    getBrowserUrl: (id) => pages.get(id).read('location.href'),
    async startSession(id, url) {
      const page = await (await (browser ??= launchWebKit())).newPage();
      pages.set(id, page);
      await page.goto(url);
    },
    async stopSession(id) {
      await pages.get(id)?.close();
      pages.delete(id);
      return {};
    },
    stop: async () => (await browser)?.close(),
  };
}
