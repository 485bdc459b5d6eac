import { readdirSync, readFileSync } from 'node:fs';
import { launch, openPage } from '../support/browser.js';
import { serve } from '../support/serve.js';

export const referenceUrl = (path) => new URL(`../../node_modules/@a2ui/web_core/src/${path}`, import.meta.url);
export const readReferenceFile = (path) => JSON.parse(readFileSync(referenceUrl(path), 'utf8'));

export const examplesIn = (folder) =>
  readdirSync(referenceUrl(folder))
    .filter((name) => name.endsWith('.json'))
    .map((name) => ({ name: `${folder}/${name}`, messages: readReferenceFile(`${folder}/${name}`).messages }));

const PAGE =
  '<!doctype html><html lang="en"><title>Surface</title><script type="module" src="/cdn/a2ui-surface.js"></script><link rel="stylesheet" href="/page.css"><main></main>';

/** A page with the built surface under the strict policy. `draw` gives the errors, violations and size of a surface. */
export async function openStage() {
  const server = await serve(
    { '/': PAGE, '/page.css': ':root { color-scheme: light dark; background: light-dark(#fff, #17181c) }' },
    { 'content-security-policy': "default-src 'self'; img-src 'self' data:; require-trusted-types-for 'script'" },
  );
  const browser = await launch();
  const { page, errors } = await openPage(browser, server.url);
  const draw = async (messages) => {
    const drawn = await page.evaluate(async (input) => {
      const problems = [];
      const surface: any = document.createElement('a2ui-surface');
      surface.addEventListener('a2ui-error', ({ detail }) => problems.push(detail.message));
      surface.addEventListener('securitypolicyviolation', (event) => problems.push(event.violatedDirective));
      document.querySelector('main').replaceChildren(surface);
      surface.process(input);
      await surface.updateComplete;
      await new Promise(requestAnimationFrame);
      return { problems, text: surface.shadowRoot.textContent, height: surface.offsetHeight };
    }, messages);
    return { ...drawn, problems: [...drawn.problems, ...errors.splice(0)] };
  };
  return { page, draw, close: () => browser.close().finally(server.close) };
}

export const LEAKED_VALUE = /\[object Object\]|undefined|NaN/;
