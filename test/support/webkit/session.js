// One WebDriver session in WebKitGTK, with the driver and the display that it needs.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

// A run that is cut short must still end its browsers.
process.once('SIGTERM', () => process.exit(143));

function configFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'webkit-'));
  mkdirSync(join(folder, 'gtk-3.0'));
  // The browser's toolbar would keep a window wider than a phone.
  writeFileSync(join(folder, 'gtk-3.0/gtk.css'), '* { min-width: 0; padding: 0; margin: 0 }');
  return folder;
}

/** Waits until `read` gives something truthy, and returns that. */
export async function poll(read, what, timeout = 30_000) {
  for (const deadline = Date.now() + timeout; Date.now() < deadline; await sleep(25)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`Timed out waiting for ${what}`);
}

/** Emits `console` with each line that a page logs. */
export class Session extends EventEmitter {
  #processes = [];
  #config = configFolder();
  #url;
  #queue = Promise.resolve();
  #place;

  #spawn(...command) {
    const child = spawn(...command);
    this.#processes.push(child);
    return child;
  }

  #kill = () => {
    for (const child of this.#processes.splice(0)) child.kill();
    rmSync(this.#config, { recursive: true, force: true });
  };

  async start() {
    process.once('exit', this.#kill);
    // A display of its own, so that no other window takes the focus.
    const display = this.#spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1600x2000x24', '-nolisten', 'tcp']);
    const [number] = await once(createInterface(display.stdout), 'line');
    const port = await freePort();
    // With no graphics card, drawing through OpenGL takes ten times as long.
    const env = {
      WEBKIT_DISABLE_DMABUF_RENDERER: '1',
      ...process.env,
      DISPLAY: `:${number}`,
      GDK_BACKEND: 'x11',
      XDG_CONFIG_HOME: this.#config,
    };
    this.#spawn('openbox', [], { env, stdio: 'ignore' });
    const driver = this.#spawn('WebKitWebDriver', [`--port=${port}`], { env, stdio: ['ignore', 'pipe', 'ignore'] });
    createInterface(driver.stdout).on('line', (line) => this.emit('console', line));

    this.#url = `http://127.0.0.1:${port}`;
    await poll(() => this.send('/status', undefined, 'GET').catch(() => false), 'WebKitWebDriver');
    const alwaysMatch = {
      timeouts: { script: 120_000 },
      'webkitgtk:browserOptions': { args: ['--automation', '--enable-write-console-messages-to-stdout=true'] },
    };
    const { sessionId } = await this.send('/session', { capabilities: { alwaysMatch } });
    this.#url += `/session/${sessionId}`;
    return this;
  }

  async send(path, body, method = 'POST') {
    const response = await fetch(this.#url + path, {
      method,
      body: method === 'POST' ? JSON.stringify(body ?? {}) : null,
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }

  /** WebDriver addresses one window and frame at a time, so work takes turns. `frames` are the iframes on the way. */
  within(place, work) {
    const turn = this.#queue.then(async () => {
      if (this.#place !== place) {
        const isSameWindow = this.#place?.handle === place.handle;
        this.#place = undefined;
        await (isSameWindow ? this.send('/frame', { id: null }) : this.send('/window', { handle: place.handle }));
        for (const id of place.frames) await this.send('/frame', { id });
        this.#place = place;
      }
      return work();
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }

  async end() {
    await this.send('', undefined, 'DELETE').finally(this.#kill);
    process.off('exit', this.#kill);
  }
}
