/** Runs in a page. Keeps the database busy for as long as the page lives, as a slow disk does for a while. */
export function holdWrites() {
  // A page that the browser keeps for the Back button would keep the database too.
  addEventListener('unload', () => {});
  return new Promise((resolve) => {
    indexedDB.open('agentic-elements').onsuccess = ({ target }) => {
      const store = target.result.transaction('records', 'readwrite').objectStore('records');
      store.get('').onsuccess = ({ target: { onsuccess } }) => resolve(void (store.get('').onsuccess = onsuccess));
    };
  });
}

/** Gives Node an empty session storage that holds `room.characters`. Its items are its own enumerable fields. */
export function installSessionStorage(room = { characters: Infinity }) {
  return (globalThis.sessionStorage = Object.create({
    getItem(key) {
      return this[key] ?? null;
    },
    setItem(key, text) {
      const grows = text.length > (this[key]?.length ?? 0);
      if (grows && Object.values({ ...this, [key]: text }).join('').length > room.characters)
        throw new DOMException('Full', 'QuotaExceededError');
      this[key] = text;
    },
    removeItem(key) {
      delete this[key];
    },
  }));
}
