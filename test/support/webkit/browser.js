// Puppeteer cannot drive WebKit. This is as much of its Browser and Page as the tests use, on WebDriver.
import { Frame } from './frame.js';
import { poll, Session } from './session.js';

const UNCAUGHT = /CONSOLE JS ERROR (.*)/;

class Page extends Frame {
  #listeners = [];

  /** Only `pageerror` is ever sent. The browser has one log, so every open page hears the errors of all. */
  on(name, listener) {
    if (name !== 'pageerror') return;
    const hear = (line) => UNCAUGHT.test(line) && listener(new Error(UNCAUGHT.exec(line)[1]));
    this.#listeners.push(hear);
    this.session.on('console', hear);
  }

  /** The driver may answer before the new document has loaded. */
  async #navigate(...command) {
    await this.read('window.isLeaving = true');
    await this.send(...command);
    const hasLoaded = `!window.isLeaving && document.readyState === 'complete'`;
    await poll(() => this.read(hasLoaded).catch(() => false), 'the page to load');
  }

  goto(url) {
    return this.#navigate('/url', { url });
  }

  reload() {
    return this.#navigate('/refresh');
  }

  async setViewport({ width, height }) {
    const [beside, above] = await this.read('[outerWidth - innerWidth, outerHeight - innerHeight]');
    await this.send('/window/rect', { x: 0, y: 0, width: width + beside, height: height + above });
    await poll(() => this.read(`innerWidth === ${width} && innerHeight === ${height}`), `${width} by ${height} pixels`);
  }

  addStyleTag({ content }) {
    return this.evaluate(
      (textContent) => document.head.append(Object.assign(document.createElement('style'), { textContent })),
      content,
    );
  }

  async close() {
    for (const hear of this.#listeners) this.session.off('console', hear);
    await this.discard();
  }

  discard() {
    return this.send('/window', undefined, 'DELETE');
  }
}

export async function launchWebKit({ needsFocus = true } = {}) {
  const session = await new Session().start();
  session.setMaxListeners(0);
  const first = new Page(session, { handle: await session.send('/window', undefined, 'GET'), frames: [] });
  // Only the first window ever has the focus, so it is emptied and used again.
  const free = needsFocus ? [first] : [];
  first.discard = () => first.goto('about:blank').then(() => free.push(first));
  async function newWindow() {
    const { handle } = await first.send('/window/new', { type: 'window' });
    return new Page(session, { handle, frames: [] });
  }
  return {
    async newPage() {
      const page = free.pop() ?? (await newWindow());
      await page.setViewport({ width: 800, height: 600 });
      return page;
    },
    /** A session keeps its storage in memory, so another is another profile. Its tabs really close. */
    createBrowserContext: () => launchWebKit({ needsFocus: false }),
    close: () => session.end(),
  };
}
