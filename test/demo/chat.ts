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

// Without `visible`, Puppeteer waits for mutations, and misses those inside shadow roots.
const visible = { visible: true };

/** Drives a page's `<agent-chat>` as a person would: by what is shown, with real keys and clicks. */
export function driveChat(page) {
  const see = (text) =>
    page
      .waitForFunction(isShown, { polling: 20 }, text)
      .catch((cause) => Promise.reject(new Error(`Never saw "${text}".`, { cause })));
  const control = (role, name) => page.locator(`::-p-aria([name=${JSON.stringify(name)}][role="${role}"])`);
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
