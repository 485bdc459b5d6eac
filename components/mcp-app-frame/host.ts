import type { DisplayMode, McpAppPolicy } from '../../src/mcp/types.js';

export class AppHost {
  policy?: McpAppPolicy;
  display = { mode: 'inline' as DisplayMode, set(_mode: DisplayMode): void {} };
  constructor(readonly frame: HTMLElement) {}
  async close(): Promise<void> {}
  async reload(): Promise<void> {}
  notify(_method: string, _params?: object): void {}
  async request(_method: string, _params?: object): Promise<void> {}
  render(): string {
    return '';
  }
}
