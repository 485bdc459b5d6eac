// Puppeteer's Keyboard and Mouse, as WebDriver actions.

/** WebDriver names these keys by private-use characters. */
const KEYS = {
  Backspace: '\uE003',
  Tab: '\uE004',
  Enter: '\uE006',
  '\n': '\uE006',
  Shift: '\uE008',
  Control: '\uE009',
  Alt: '\uE00A',
  Escape: '\uE00C',
  Space: ' ',
  PageUp: '\uE00E',
  PageDown: '\uE00F',
  End: '\uE010',
  Home: '\uE011',
  ArrowLeft: '\uE012',
  ArrowUp: '\uE013',
  ArrowRight: '\uE014',
  ArrowDown: '\uE015',
  Delete: '\uE017',
};

const perform = (frame, type, actions) => frame.send('/actions', { actions: [{ type, id: type, actions }] });

export function keyboardOf(frame) {
  const act = (keys, ...types) =>
    perform(
      frame,
      'key',
      keys.flatMap((key) => types.map((type) => ({ type, value: KEYS[key] ?? key }))),
    );
  return {
    down: (key) => act([key], 'keyDown'),
    up: (key) => act([key], 'keyUp'),
    press: (key) => act([key], 'keyDown', 'keyUp'),
    type: (text) => act(Array.from(text), 'keyDown', 'keyUp'),
  };
}

export function mouseOf(frame) {
  const [down, up] = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
  const to = (x, y) => ({ type: 'pointerMove', x: Math.round(x), y: Math.round(y), duration: 0 });
  const act = (...actions) => perform(frame, 'pointer', actions);
  return {
    move: (x, y) => act(to(x, y)),
    click: (x, y) => act(to(x, y), down, up),
    down: () => act(down),
    up: () => act(up),
  };
}
