import puppeteer from 'puppeteer-core';
import { launchOptions, testBrowser } from '../../scripts/browser.js';
import { launchWebKit } from './webkit/browser.js';

export { testBrowser };

export async function launch(name = testBrowser) {
  const options = await launchOptions(name);
  return name === 'webkit' ? launchWebKit() : puppeteer.launch(options);
}

/** Options for a test that some browsers' drivers cannot run. `reasons` are by browser. */
export const unless = (reasons) => ({ skip: reasons[testBrowser] });

/** Firefox lists these among a page's errors, though nothing was thrown. */
const BLOCKED_REQUEST = /^(Content-Security-Policy|Cross-Origin Request Blocked)/;

/** A new page that keeps its uncaught errors in `errors` and the addresses it asked for in `requests`. */
export async function openPage(browser, url, { width = 1100, height = 800 } = {}) {
  const page = await browser.newPage();
  const errors = [];
  const requests = [];
  page.on('pageerror', (error) => BLOCKED_REQUEST.test(error.message) || errors.push(error.message));
  page.on('request', (request) => requests.push(request.url()));
  await page.setViewport({ width, height });
  await page.goto(url);
  return { page, errors, requests };
}

/** Options for `waitForSelector`. Without `visible`, Puppeteer does not notice changes inside shadow roots. */
export const SHOWN = { visible: true, timeout: 20_000 };
