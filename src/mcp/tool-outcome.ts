import { isObject, type JsonObject, parseOr } from '../json/values.js';
import { readApp } from './resource.js';
import { allPages, uiMetaOf } from './server-lists.js';
import { textBlocks } from './text.js';
import type { McpServer } from './types.js';

function jsonOf(texts: string[]): unknown {
  const whole: unknown = parseOr(texts.join('\n'), undefined);
  if (whole && typeof whole === 'object') return whole;
  const each = texts.map((text): unknown => parseOr(text, undefined)).filter((value) => value !== undefined);
  return texts.length > 1 && each.length ? each : undefined;
}

/** The widget that the result or its tool names. */
export async function appOf(server: McpServer, name: string, result: JsonObject): Promise<JsonObject> {
  const pages = server.listTools && !uiMetaOf(result) ? await allPages(server.listTools.bind(server)) : [];
  const tool = pages.flatMap(({ tools }) => tools).find((each) => each.name === name);
  const resourceUri: unknown = uiMetaOf(tool ?? result)?.resourceUri;
  if (typeof resourceUri !== 'string') return {};
  const { html, meta } = await readApp(server, resourceUri);
  return { resourceUri, html, csp: meta.csp, permissions: meta.permissions };
}

/** A tool's result in the form that A2UI's `callMcpTool` gives. Throws if the tool failed. */
export function outcomeOf(toolName: string, toolInput: JsonObject, toolResult: unknown): JsonObject {
  if (!isObject(toolResult)) throw new Error(`The result of "${toolName}" is not an object.`);
  const texts = textBlocks(toolResult);
  const text = texts.join('\n');
  if (toolResult.isError) throw new Error(`The tool "${toolName}" failed: ${text}`);
  const { structuredContent } = toolResult;
  return { toolName, toolInput, toolResult, structuredContent, text, json: jsonOf(texts) };
}
