import {
  MAX_WIDGET_CHARACTERS_PER_SECOND,
  MAX_WIDGET_HANDSHAKES_PER_SECOND,
  MAX_WIDGET_MESSAGE,
  MAX_WIDGET_MESSAGES_PER_SECOND,
  MAX_WIDGET_VALUES_PER_SECOND,
} from '../limits.js';

// The outer frame's document. It is text, so that no compiler or bundler changes what runs in it.
//
// It hands the host one end of a MessageChannel. On that channel a string is a message to or from the widget, and an
// object is the proxy's own, so a widget cannot forge one.

/** The flags of both frames. With `allow-same-origin` a widget would have the page's own rights. */
export const SANDBOX_FLAGS = 'allow-scripts allow-forms';
export const PROXY_READY = 'ui/notifications/sandbox-proxy-ready';
export const RESOURCE_READY = 'ui/notifications/sandbox-resource-ready';

/** What the proxy itself tells the host. */
export type ProxyEvent = 'loaded' | 'navigated' | 'blocked' | 'dropped';

// A srcdoc inherits the page's policy. If that forbids inline scripts or styles, no widget can work. If it
// forbids the base address, the widget would read the page's own.
// The order of the rest matters:
// 1. The base address hides the page's own, and keeps `#fragment` links in the widget.
// 2. The policy goes on this document and the widget inherits it, whatever shape its HTML has.
// 3. The second policy comes too late for the widget to inherit, but stops its frame from navigating.
const mountWidget = `
function mount({ html, policy, allow }) {
  const add = (parent, tag, fields) => parent.appendChild(Object.assign(document.createElement(tag), fields));
  const restrict = (content) => add(document.head, 'meta', { httpEquiv: 'Content-Security-Policy', content });
  const style = add(document.head, 'style', { textContent: 'iframe{position:fixed;inset:0;width:100%;height:100%;border:0}' });
  add(document.head, 'script', { textContent: 'self.runsInline = true' });
  add(document.head, 'base', { href: 'about:srcdoc' });
  if (!style.sheet || !self.runsInline || document.baseURI !== 'about:srcdoc') return tell('blocked');
  restrict(policy);
  widget = add(document.body, 'iframe', {
    sandbox: '${SANDBOX_FLAGS}', referrerPolicy: 'no-referrer', title: 'App', allow, srcdoc: html,
    onload: () => tell('loaded'),
  });
  restrict("frame-src 'none'");
  addEventListener('securitypolicyviolation', (event) => event.effectiveDirective === 'frame-src' && tell('navigated'));
}`;

// The replacer counts as it goes, because shared references can make a small message into a vast text. A refused
// message is charged too, and a small one always has room. A typed array counts before its keys are listed.
const serialize = `
const SMALL = 1000;
let spent;
function serialize(message) {
  let characters = 0, values = 0;
  const demand = (holds, limit) => {
    if (!holds) throw 'past the limit of ' + limit + '.';
  };
  const check = () => {
    demand(characters <= ${MAX_WIDGET_MESSAGE}, '${MAX_WIDGET_MESSAGE} characters');
    if (characters + values < SMALL) return;
    demand(spent.characters + characters <= ${MAX_WIDGET_CHARACTERS_PER_SECOND}, '${MAX_WIDGET_CHARACTERS_PER_SECOND} characters a second');
    demand(spent.values + values <= ${MAX_WIDGET_VALUES_PER_SECOND}, '${MAX_WIDGET_VALUES_PER_SECOND} values a second');
  };
  try {
    const text = JSON.stringify(message, function (key, value) {
      values += ArrayBuffer.isView(value) ? value.length | 0 : 1;
      characters += (Array.isArray(this) ? 0 : key.length) + (typeof value === 'string' || value instanceof String ? value.length : 0);
      check();
      return value;
    });
    characters = text.length;
    check();
    return text;
  } finally {
    spent.characters += Math.min(characters, ${MAX_WIDGET_MESSAGE});
    spent.values += values;
  }
}`;

// Limits are applied here, before a flood reaches the page's thread. Requests, answers and each kind of notification
// are counted apart, so that a burst of logs costs no tool call. The last size that was held back is sent late.
const relayToHost = `
let counts, heldSize;
function nextSecond() {
  counts = undefined;
  if (heldSize) relay(heldSize);
}
function relay(message) {
  const { id, method = '' } = message;
  if (typeof method !== 'string' || method.startsWith('ui/notifications/sandbox-')) return;
  if (!counts) {
    counts = {};
    spent = { characters: 0, values: 0 };
    setTimeout(nextSecond, 1000);
  }
  const count = (kind) => (counts[kind] = (counts[kind] ?? 0) + 1);
  const refuse = (why) => {
    const error = { code: -32000, message: 'The host dropped a message from the app. It is ' + why };
    if (count(why) === 1) tell('dropped', error.message);
    if (method && id !== undefined) toWidget({ jsonrpc: '2.0', id, error });
    return error;
  };
  const kind = id === undefined ? (/size-changed$|initialized$/.exec(method)?.[0] ?? 'notification') : method ? 'request' : 'answer';
  const isRestless = method === 'ui/initialize' && count('handshake') > ${MAX_WIDGET_HANDSHAKES_PER_SECOND};
  const isFlood = isRestless || count(kind) > ${MAX_WIDGET_MESSAGES_PER_SECOND};
  if (kind === 'size-changed') heldSize = isFlood && message;
  if (isFlood) return refuse('past the limit of ${MAX_WIDGET_MESSAGES_PER_SECOND} a second (${MAX_WIDGET_HANDSHAKES_PER_SECOND} for handshakes).');
  try {
    host.postMessage(serialize(message));
  } catch (why) {
    const error = refuse(typeof why === 'string' ? why : 'not JSON.');
    if (kind === 'answer' && typeof id === 'number') host.postMessage(JSON.stringify({ jsonrpc: '2.0', id, error }));
  }
}`;

const connect = `
const { port1: host, port2 } = new MessageChannel();
const tell = (event, message) => host.postMessage({ event, message });
const toWidget = (message) => widget.contentWindow.postMessage(message, '*');
let widget;
if (parent === self || origin !== 'null') {
  document.body.textContent = 'This page is the sandbox of <mcp-app-frame>. It works only inside that element.';
} else {
  host.onmessage = ({ data }) => {
    if (typeof data === 'string') toWidget(JSON.parse(data));
    else if (data.method === '${RESOURCE_READY}' && !widget) mount(data.params);
  };
  onmessage = ({ source, data }) => {
    if (widget && source === widget.contentWindow && data?.jsonrpc === '2.0') relay(data);
  };
  parent.postMessage({ jsonrpc: '2.0', method: '${PROXY_READY}', params: {} }, '*', [port2]);
}`;

/** The same document serves as `srcdoc` and as `sandbox.html`. */
export const PROXY_PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="color-scheme" content="light dark">
<meta name="referrer" content="no-referrer">
<title>MCP app sandbox</title>
<body>
<script>${mountWidget}${serialize}${relayToHost}${connect}
</script>
`;
