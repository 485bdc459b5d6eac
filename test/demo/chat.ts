/** Drives a page's `<agent-chat>` as a person would: by what is shown, with real keys and clicks. */
export function driveChat(page) {
  const see = (text) => page.waitForSelector(`agent-chat >>> ::-p-text(${JSON.stringify(text)})`, { visible: true });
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
      await (await page.waitForSelector('agent-chat >>> textarea')).type(prompt);
      await page.keyboard.press('Enter');
    },
  };
}

/** The innermost frame of an MCP widget, once it shows `selector`. */
export async function widgetFrame(page, selector) {
  const outer = await (await page.waitForSelector('mcp-app-frame >>> iframe')).contentFrame();
  const inner = await (await outer.waitForSelector('iframe')).contentFrame();
  await inner.waitForSelector(selector);
  return inner;
}
