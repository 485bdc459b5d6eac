import { isObject, type JsonObject } from '../json/values.js';
import { MAX_SERVER_LIST_PAGES } from '../limits.js';
import type { McpServer, Page } from './types.js';

/** Every page of one of a server's lists. */
export async function allPages<T extends { nextCursor?: string }>(list: (page?: Page) => Promise<T>): Promise<T[]> {
  const pages = [await list()];
  for (let cursor; (cursor = pages.at(-1)?.nextCursor) && pages.length < MAX_SERVER_LIST_PAGES;) {
    pages.push(await list({ cursor }));
  }
  return pages;
}

/** The `_meta.ui` of a tool or a resource. */
export const uiMetaOf = (item?: { _meta?: JsonObject }): JsonObject | undefined =>
  isObject(item?._meta?.ui) ? item._meta.ui : undefined;

export function isVisibleToApps(tool: { _meta?: JsonObject }): boolean {
  const visibility = uiMetaOf(tool)?.visibility ?? ['app'];
  return Array.isArray(visibility) && visibility.includes('app');
}

/** Knows which of a server's tools a widget may call. The list is read once, and again for a name that it lacks. */
export class ToolVisibility {
  private listed?: { server: McpServer; tools: Promise<Map<string, boolean>> };

  forget(): void {
    this.listed = undefined;
  }

  async allows(server: McpServer, name: string): Promise<boolean> {
    if (!server.listTools) return true;
    const known = this.listed?.server === server ? this.listed : undefined;
    const verdict = (await known?.tools.catch(() => undefined))?.get(name);
    if (verdict !== undefined) return verdict;
    // Another call may have started a fresh reading in the meantime.
    if (this.listed?.server !== server || this.listed === known) {
      const tools = allPages(server.listTools.bind(server)).then(
        (pages) => new Map(pages.flatMap((page) => page.tools).map((tool) => [tool.name, isVisibleToApps(tool)])),
      );
      this.listed = { server, tools };
    }
    return (await this.listed.tools).get(name) ?? false;
  }
}
