import { KitError, messageOf } from '../errors.js';
import { isObject, type JsonObject } from '../json/values.js';
import { allPages, uiMetaOf } from './server-lists.js';
import type { McpServer, ResourceContent } from './types.js';

/** A widget's HTML and its `_meta.ui`, which nothing has checked yet. */
export interface AppResource {
  html: string;
  meta: JsonObject;
}

const MIME_TYPE = /^\s*text\/html\s*;(?:.*;)?\s*profile="?mcp-app"?\s*(?:;|$)/i;
/** MCP's own error for an unknown resource, and "invalid params", which the official servers send. */
const NOT_FOUND = new Set<unknown>([-32_002, -32_602]);

export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

async function listedMeta(server: McpServer, uri: string): Promise<JsonObject | undefined> {
  try {
    const pages = server.listResources ? await allPages(server.listResources.bind(server)) : [];
    return uiMetaOf(pages.flatMap(({ resources }) => resources).find((resource) => resource.uri === uri));
  } catch {
    // Servers need not list their widgets. Without an entry, the widget gets no domains.
    return undefined;
  }
}

/** Reads a widget from its server. Each failure is a `KitError` that names the cause. */
export async function readApp(server: McpServer, uri: string): Promise<AppResource> {
  if (!/^ui:\/\//i.test(uri)) throw new KitError('RESOURCE_INVALID', `"${uri}" is not a ui:// address.`);
  let contents: ResourceContent[];
  try {
    const answer = await server.readResource({ uri });
    contents = Array.isArray(answer?.contents) ? answer.contents.filter(isObject) : [];
  } catch (cause) {
    const code = isObject(cause) && NOT_FOUND.has(cause.code) ? 'RESOURCE_MISSING' : 'SERVER_ERROR';
    throw new KitError(code, `The server could not deliver ${uri}: ${messageOf(cause)}`, { cause });
  }
  if (!contents[0]) throw new KitError('RESOURCE_MISSING', `The server has no resource ${uri}.`);

  const apps = contents.filter(({ mimeType }) => typeof mimeType === 'string' && MIME_TYPE.test(mimeType));
  const content = apps.find((each) => each.uri === uri) ?? apps[0];
  if (!content) {
    const found = JSON.stringify(contents[0].mimeType ?? '');
    throw new KitError('RESOURCE_INVALID', `${uri} has the MIME type ${found}, not "text/html;profile=mcp-app".`);
  }
  let html: unknown;
  try {
    html = content.text ?? new TextDecoder().decode(bytesOf(content.blob ?? ''));
  } catch (cause) {
    throw new KitError('RESOURCE_INVALID', `The blob of ${uri} is not base64.`, { cause });
  }
  if (typeof html !== 'string' || !html) throw new KitError('RESOURCE_INVALID', `${uri} holds no HTML.`);
  return { html, meta: uiMetaOf(content) ?? (await listedMeta(server, uri)) ?? {} };
}
