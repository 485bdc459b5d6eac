// Injected into every page, outside the subject's bundle: loads the subject and inspects the result.
(() => {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

  function* walk(node) {
    for (const child of [...(node.shadowRoot?.childNodes ?? []), ...node.childNodes]) {
      if (child.localName === 'style' || child.localName === 'script') continue;
      yield child;
      yield* walk(child);
    }
  }
  const nodes = () => [...walk(document.body)];
  const elements = () => nodes().filter((node) => node instanceof Element);

  // Text in a display:none subtree does not count; text skipped by content-visibility does.
  function shownText() {
    const displayed = (element) =>
      element.checkVisibility() ||
      (getComputedStyle(element).display === 'contents' && displayed(element.parentElement ?? element.parentNode.host));
    return nodes()
      .filter((node) => node instanceof Text && node.data && displayed(node.parentElement ?? node.parentNode.host))
      .map((node) => node.data)
      .join('');
  }

  function problem({ present = [], absent = [], selectors = [] }) {
    const text = shownText();
    const all = elements();
    const missing = present.find((word) => !text.includes(word));
    const stale = absent.find((word) => text.includes(word));
    const unmatched = selectors.find((selector) => !all.some((element) => element.matches(selector)));
    return (
      (missing && `"${missing}" is missing`) ||
      (stale && `"${stale}" is still shown`) ||
      (unmatched && `no ${unmatched}`)
    );
  }

  function scrollToEnd() {
    const scrollers = elements().filter((element) => /auto|scroll/.test(getComputedStyle(element).overflowY));
    for (const element of [document.scrollingElement, ...scrollers])
      element.scrollTo({ top: 1e9, behavior: 'instant' });
  }

  window.probe = {
    frame,
    countNodes: () => nodes().length,

    async load(hasCss) {
      const link = Object.assign(document.createElement('link'), { rel: 'stylesheet', href: '/main.css' });
      const styled = hasCss && new Promise((resolve) => (document.head.appendChild(link).onload = resolve));
      const [module] = await Promise.all([import('/main.js'), styled]);
      window.subject = await module.mount(document.getElementById('root'));
    },

    async usableInput() {
      const usable =
        'textarea:enabled, input[type=text]:enabled, [contenteditable=true], [contenteditable=plaintext-only]';
      do await frame();
      while (!elements().some((element) => element.matches(usable) && element.checkVisibility()));
    },

    /** Returns what is wrong, if anything. With `scroll`, a virtualised list may first be scrolled to its end. */
    async check(expected) {
      for (let tries = expected.scroll ? 20 : 0; tries > 0 && problem(expected); tries--) {
        scrollToEnd();
        await frame();
        await frame();
      }
      return problem(expected);
    },
  };
})();
