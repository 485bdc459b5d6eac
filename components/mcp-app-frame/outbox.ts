import { KitError } from '../../src/errors.js';
import type { Session } from './session.js';

type Bridge = Session['bridge'];

/** What the page sends to its widget. It waits here until the widget is ready, or never will be. */
export class Outbox {
  private readonly waiting: ((bridge?: Bridge) => void)[] = [];

  constructor(
    private readonly bridge: () => Bridge | undefined,
    private readonly mayStart: () => boolean,
  ) {}

  notify(method: string, params?: object): void {
    this.whenReady((bridge) => bridge?.notify(method, params));
  }

  async request(method: string, params?: object): Promise<unknown> {
    const bridge = await new Promise<Bridge | undefined>((resolve) => this.whenReady(resolve));
    if (!bridge) throw new KitError('APP_NOT_RUNNING', `The app is not running, so it cannot answer ${method}.`);
    return bridge.request(method, params);
  }

  /** Sends all that waits. With no widget, notifications are dropped and requests fail. */
  flush(): void {
    for (const send of this.waiting.splice(0)) send(this.bridge());
  }

  private whenReady(send: (bridge?: Bridge) => void): void {
    const bridge = this.bridge();
    if (bridge?.isReady) send(bridge);
    else if (this.mayStart()) this.waiting.push(send);
    else send();
  }
}
