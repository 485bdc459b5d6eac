import { KitError } from '../../src/errors.js';
import { WIDGET_HANDSHAKE_MS } from '../../src/limits.js';
import { PROXY_PAGE, PROXY_READY, type ProxyEvent, RESOURCE_READY, SANDBOX_FLAGS } from '../../src/mcp/proxy-page.js';

export interface SandboxOptions {
  url?: string;
  html: string;
  policy: string;
  /** The frames' `allow` attribute. */
  allow: string;
  signal: AbortSignal;
  onMessage(text: string): void;
  /** The proxy has been given the widget. */
  onStart(): void;
  /** The widget's document has loaded, perhaps not for the first time. */
  onLoad(): void;
  /** The browser has loaded the proxy again, and the widget has gone with the old one. */
  onLost(): void;
  onError(error: KitError, fatal: boolean): void;
}

/** The proxy speaks before its document has loaded, so a short silence after that means it never will. */
const SILENCE_AFTER_LOAD_MS = 3000;

const blocked = (url?: string): KitError =>
  new KitError(
    'SANDBOX_BLOCKED',
    url
      ? `The sandbox page did not start. Check that sandbox-url (${url}) points to sandbox.html, that the page may frame it, and that it is served without a Content-Security-Policy or X-Frame-Options header.`
      : "The page's Content Security Policy blocks the app. Serve sandbox.html without that policy and set sandbox-url to its address.",
  );

/** The outer frame, and the private channel to the proxy in it. */
export class Sandbox {
  readonly iframe = document.createElement('iframe');
  private loads = 0;
  private port?: MessagePort;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly options: SandboxOptions) {
    const { iframe } = this;
    const { url, allow, signal } = options;
    Object.assign(iframe, { sandbox: SANDBOX_FLAGS, referrerPolicy: 'no-referrer', part: 'frame', allow });
    if (url) iframe.src = url;
    else this.writeProxy();
    this.expectProxy(WIDGET_HANDSHAKE_MS);
    iframe.addEventListener('load', () => this.onLoad(), { signal });
    addEventListener('message', this.greet, { signal });
    signal.addEventListener('abort', () => {
      clearTimeout(this.timer);
      this.port?.close();
      iframe.remove();
    });
  }

  send(text: string): void {
    this.port?.postMessage(text);
  }

  private writeProxy(): void {
    try {
      this.iframe.srcdoc = PROXY_PAGE;
    } catch {
      // Trusted Types. A policy of ours would not help, since the widget would inherit the rule.
      throw blocked();
    }
  }

  private onLoad(): void {
    if (this.loads++ && this.port) this.options.onLost();
    else this.expectProxy(SILENCE_AFTER_LOAD_MS);
  }

  private expectProxy(ms: number): void {
    clearTimeout(this.timer);
    if (!this.port) this.timer = setTimeout(() => this.hear('blocked'), ms);
  }

  // Every sandboxed frame has the origin "null", so only the source says who is speaking.
  private readonly greet = (event: MessageEvent<{ method?: string } | null>): void => {
    if (!event.source || event.source !== this.iframe.contentWindow) return;
    const [port] = event.ports;
    if (!port || event.data?.method !== PROXY_READY) return;
    const { html, policy, allow, signal, onMessage, onStart } = this.options;
    removeEventListener('message', this.greet);
    clearTimeout(this.timer);
    this.port = port;
    const receive = ({ data }: MessageEvent<string | { event: ProxyEvent; message?: string }>): void =>
      typeof data === 'string' ? onMessage(data) : this.hear(data.event, data.message);
    port.addEventListener('message', receive, { signal });
    port.start();
    port.postMessage({ jsonrpc: '2.0', method: RESOURCE_READY, params: { html, policy, allow } });
    onStart();
  };

  private hear(event: ProxyEvent, message = ''): void {
    const { url, onLoad, onError } = this.options;
    switch (event) {
      case 'loaded':
        return onLoad();
      case 'blocked':
        return onError(blocked(url), true);
      case 'navigated':
        return onError(new KitError('APP_NAVIGATED', 'The app tried to leave its sandbox and was stopped.'), true);
      case 'dropped':
        return onError(new KitError('MESSAGE_DROPPED', message), false);
    }
  }
}
