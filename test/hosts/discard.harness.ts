// Runs in a page before the kit, and keeps count of what a discarded element could leave running.

export function countResources() {
  const timers = new Set();
  const observers = new Map();

  for (const [start, stop] of [
    ['setTimeout', 'clearTimeout'],
    ['setInterval', 'clearInterval'],
    ['requestAnimationFrame', 'cancelAnimationFrame'],
  ]) {
    const [begin, end] = [window[start], window[stop]];
    window[start] = (run, ms, ...rest) => {
      const fire = (...values) => {
        // A long timer must be cleared. Waiting until it fires would hide that it was not.
        if (start !== 'setInterval' && !(ms > 1000)) timers.delete(`${start} ${id}`);
        run(...values);
      };
      const id = begin(fire, ms, ...rest);
      timers.add(`${start} ${id}`);
      return id;
    };
    window[stop] = (id) => (timers.delete(`${start} ${id}`), end(id));
  }

  // An observer counts while it watches a node that is in the page.
  for (const { prototype } of [MutationObserver, ResizeObserver, IntersectionObserver]) {
    const { observe, unobserve, disconnect } = prototype;
    const keys = new WeakMap();
    const targetsOf = (observer) => {
      if (!keys.has(observer)) observers.set(keys.set(observer, {}).get(observer), []);
      return observers.get(keys.get(observer));
    };
    prototype.observe = function (target, options) {
      targetsOf(this).push(new WeakRef(target));
      observe.call(this, target, options);
    };
    prototype.unobserve = function (target) {
      const others = targetsOf(this).filter((each) => each.deref() !== target);
      observers.set(keys.get(this), others);
      unobserve.call(this, target);
    };
    prototype.disconnect = function () {
      targetsOf(this).length = 0;
      disconnect.call(this);
    };
  }

  window.resources = () => ({
    timers: timers.size,
    observers: [...observers.values()].filter((targets) => targets.some((each) => each.deref()?.isConnected)).length,
    frames: window.length,
  });
}
