import { equal } from '../json/values.js';
import { type AppResource, readApp } from './resource.js';
import type { McpServer } from './types.js';

/** A class's method is shared by all its instances, so only an own function says where it reads from. */
const readsAlike = (a: McpServer, b: McpServer): boolean =>
  Object.hasOwn(a, 'readResource') && Object.is(Reflect.get(a, 'readResource'), Reflect.get(b, 'readResource'));

/**
 * Keeps a widget with its own server. Two servers may use one address, and a page may make a fresh object for one
 * server at every render. Only a reading tells these cases apart.
 */
export class AppSource {
  readonly resource: Promise<AppResource>;
  private offered: McpServer;
  private isChecking = false;

  constructor(
    public server: McpServer,
    private readonly uri: string,
    private readonly onOtherApp: () => void,
  ) {
    this.offered = server;
    this.resource = readApp(server, uri);
  }

  /** Moves to `server` if that has the same widget. Of those offered during a reading, only the last is read. */
  async offer(server: McpServer): Promise<void> {
    this.offered = server;
    if (this.isChecking) return;
    this.isChecking = true;
    while (this.offered !== this.server) {
      const next = this.offered;
      if (!readsAlike(next, this.server) && !(await this.isServedBy(next))) return this.onOtherApp();
      this.server = next;
    }
    this.isChecking = false;
  }

  private async isServedBy(server: McpServer): Promise<boolean> {
    return Promise.all([this.resource, readApp(server, this.uri)]).then(
      ([ours, theirs]) => equal(ours, theirs),
      () => false,
    );
  }
}
