/** Something that leaves content undrawn until it is needed. */
export interface Deferrer {
  /** Draws all that is left: at once, or a little now and the rest between frames. */
  drawAll(atOnce: boolean): void;
}

// Weak, so that an element that the page discards is not kept alive from here.
const waiting = new Set<WeakRef<Deferrer>>();
const collected = new FinalizationRegistry<WeakRef<Deferrer>>(forget);

function onNeed(event: Event): void {
  if (event instanceof KeyboardEvent) {
    const searchesOrSelects = (event.ctrlKey || event.metaKey) && /^Key[AFG]$/.test(event.code);
    if (!searchesOrSelects && event.key !== 'Tab' && event.key !== 'F3') return;
    const [target] = event.composedPath();
    if (event.code === 'KeyA' && target instanceof Element && target.matches(':read-write')) return;
  }
  for (const reference of waiting) reference.deref()?.drawAll(event.type === 'beforeprint');
}

const EVENTS = ['keydown', 'beforeprint'];

function forget(reference: WeakRef<Deferrer>): void {
  waiting.delete(reference);
  if (!waiting.size) for (const type of EVENTS) removeEventListener(type, onNeed, true);
}

/** Has `deferrer` draw everything when the user tabs, searches, selects all or prints. Returns the undo function. */
export function drawWhenNeeded(deferrer: Deferrer): () => void {
  const reference = new WeakRef(deferrer);
  waiting.add(reference);
  collected.register(deferrer, reference);
  for (const type of EVENTS) addEventListener(type, onNeed, true);
  return () => forget(reference);
}
