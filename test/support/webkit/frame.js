// Puppeteer's Frame and ElementHandle, as far as the tests use them, on a WebDriver session.
import { keyboardOf, mouseOf } from './input.js';
import { poll } from './session.js';

/** Runs in the page. Matches of a selector with Puppeteer's `>>>` and a closing `::-p-text()`. */
function query(selector) {
  const within = (root) =>
    [...(root.shadowRoot?.children ?? []), ...root.children].flatMap((child) => [child, ...within(child)]);
  const [, path, text] = /^(.*?)(?:::-p-text\((.*)\))?$/s.exec(selector);
  const [first, ...deeper] = path.split('>>>').map((step) => step.trim() || '*');
  let found = [...document.querySelectorAll(first)];
  for (const step of deeper) found = [...new Set(found.flatMap(within))].filter((element) => element.matches(step));
  const holds = (element) => element.textContent.includes(text);
  return text ? found.filter((element) => holds(element) && ![...element.children].some(holds)) : found;
}

/** Runs in the page. Gives a call's outcome, or nothing while it is pending, so that other commands get a turn. */
function outcome(id, start, done) {
  const calls = (window[Symbol.for('calls')] ??= {});
  if (start) {
    calls[id] = (async () => JSON.stringify({ value: await start() }))().catch((error) =>
      JSON.stringify({ error: String(error) }),
    );
  }
  const gone = '{ "error": "The document was replaced" }';
  const waited = new Promise((resolve) => AbortSignal.timeout(100).addEventListener('abort', () => resolve()));
  void Promise.race([calls[id] ?? gone, waited]).then(done);
}

let lastCall = 0;
const literal = (value) => (value === undefined ? 'undefined' : `JSON.parse(${JSON.stringify(JSON.stringify(value))})`);
const callOf = (run, ...sources) => `(${run})(${sources.join()})`;
const matches = (selector) => callOf(query, literal(selector));

export class Frame {
  keyboard = keyboardOf(this);
  mouse = mouseOf(this);
  #parent;
  #children = [];

  constructor(session, place, parent) {
    Object.assign(this, { session, place });
    this.#parent = parent;
  }

  send(...command) {
    return this.session.within(this.place, () => this.session.send(...command));
  }

  /** The value of an expression, which may hold references to elements. */
  read(source) {
    return this.send('/execute/sync', { script: `return ${source}`, args: [] });
  }

  async #settle(source) {
    const id = ++lastCall;
    for (let start = `() => ${source}`; ; start = 'null') {
      const text = await this.send('/execute/async', { script: callOf(outcome, id, start, 'arguments[0]'), args: [] });
      if (!text) continue;
      const { value, error } = JSON.parse(text);
      if (error) throw new Error(error);
      return value;
    }
  }

  evaluate(run, ...values) {
    return this.#settle(typeof run === 'string' ? run : callOf(run, ...values.map(literal)));
  }

  $eval(selector, run, ...values) {
    const missing = callOf((selector) => Promise.reject(new Error(`Nothing matches ${selector}`)), literal(selector));
    const call = callOf(run, '$match', ...values.map(literal));
    return this.#settle(callOf(`($match) => $match ? ${call} : ${missing}`, `${matches(selector)}[0]`));
  }

  $$eval(selector, run, ...values) {
    return this.#settle(callOf(run, matches(selector), ...values.map(literal)));
  }

  async $$(selector) {
    return (await this.read(matches(selector))).map((reference) => ({ contentFrame: () => this.#enter(reference) }));
  }

  async $(selector) {
    return (await this.$$(selector))[0] ?? null;
  }

  #child(reference) {
    return new Frame(this.session, { ...this.place, frames: [...this.place.frames, reference] }, this);
  }

  async #enter(reference) {
    const frame = this.#child(reference);
    // A frame that is just loading has no children yet.
    const references = await frame.read(matches('iframe')).catch(() => []);
    frame.#children = references.map((each) => frame.#child(each));
    return frame;
  }

  /** As they were when this frame was looked up. */
  childFrames() {
    return this.#children;
  }

  parentFrame() {
    return this.#parent;
  }

  waitForFunction(run, { timeout } = {}, ...values) {
    return poll(
      () => this.evaluate(`Promise.resolve(${callOf(run, ...values.map(literal))}).then(Boolean)`),
      run,
      timeout,
    );
  }

  async waitForSelector(selector, { visible, hidden, timeout } = {}) {
    const isThere = ([element], mustShow) =>
      !!element && (!mustShow || element.checkVisibility({ visibilityProperty: true }));
    await poll(async () => !hidden === (await this.$$eval(selector, isThere, visible || hidden)), selector, timeout);
    return this.$(selector);
  }

  focus(selector) {
    return this.$eval(selector, (element) => element.focus());
  }

  async click(selector) {
    const { x, y } = await this.$eval(selector, (element) => {
      element.scrollIntoView({ block: 'nearest' });
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    });
    await this.mouse.click(x, y);
  }

  async type(selector, text) {
    await this.focus(selector);
    await this.keyboard.type(text);
  }
}
