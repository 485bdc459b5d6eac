import { testBrowser } from '../support/browser.js';

/** Runs in the page. `innerText` holds only what is drawn, but stops at each shadow root. */
function isShown(text) {
  const roots = [document.querySelector('agent-chat'), document.querySelector('agent-chat').shadowRoot];
  for (const root of roots) {
    for (const element of root?.querySelectorAll('*') ?? []) {
      if (element.checkVisibility() && element.innerText?.includes(text)) return true;
      if (element.shadowRoot) roots.push(element.shadowRoot);
    }
  }
  return false;
}

/** Runs in the page. Stands in for `::-p-aria`, which Firefox's driver does not take into shadow roots. */
function controlNamed(name) {
  const roots = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll('*')) {
      if (element.shadowRoot) roots.push(element.shadowRoot);
      if (!element.matches('button, input, textarea') || !element.checkVisibility()) continue;
      if ((element.ariaLabel ?? (element.labels[0] ?? element).innerText).trim() === name) return element;
    }
  }
}

// Without `visible`, Puppeteer waits for mutations, and misses those inside shadow roots.
const visible = { visible: true };

/** Drives a page's `<agent-chat>` as a person would: by what is shown, with real keys and clicks. */
export function driveChat(page) {
  const see = (text) =>
    page
      .waitForFunction(isShown, { polling: 20 }, text)
      .catch((cause) => Promise.reject(new Error(`Never saw "${text}".`, { cause })));
  function control(role, name) {
    if (testBrowser === 'chrome') return page.locator(`::-p-aria([name=${JSON.stringify(name)}][role="${role}"])`);
    const waitHandle = () => page.waitForFunction(controlNamed, { polling: 20 }, name);
    return { waitHandle, click: async () => (await waitHandle()).asLocator().click() };
  }
  const status = (...wanted) =>
    page.waitForFunction(
      (wanted) => wanted.includes(document.querySelector('agent-chat').agent.status),
      { polling: 20 },
      wanted,
    );
  return {
    see,
    control,
    status,
    press: (name) => control('button', name).click(),
    async ask(prompt) {
      await (await page.waitForSelector('agent-chat >>> textarea', visible)).type(prompt);
      await page.keyboard.press('Enter');
    },
  };
}

/** The innermost frame of an MCP widget, once it shows `selector`. */
export async function widgetFrame(page, selector) {
  const outer = await (await page.waitForSelector('mcp-app-frame >>> iframe', visible)).contentFrame();
  const inner = await (await outer.waitForSelector('iframe')).contentFrame();
  await inner.waitForSelector(selector);
  return inner;
}
