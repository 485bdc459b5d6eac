const listeners = new Set<() => void>();
let observer: MutationObserver | undefined;

/** The nearest `lang` around an element, through shadow roots, else American English. */
export function languageOf(element: Element): string {
  for (let at: Element | undefined = element; at; at = (at.getRootNode() as Partial<ShadowRoot>).host) {
    const lang = at.closest('[lang]')?.getAttribute('lang');
    if (lang) return lang.replaceAll('_', '-');
  }
  return 'en-US';
}

/** Calls `listener` whenever a `lang` in the document changes. Returns the undo function. */
export function watchLanguage(listener: () => void): () => void {
  if (!observer) {
    observer = new MutationObserver(() => listeners.forEach((each) => each()));
    observer.observe(document, { subtree: true, attributeFilter: ['lang'] });
  }
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    if (listeners.size) return;
    observer?.disconnect();
    observer = undefined;
  };
}
