import type { JsonObject } from '../json/values.js';

export type DisplayMode = 'inline' | 'fullscreen' | 'pip';
export type DomainList = 'connectDomains' | 'resourceDomains' | 'frameDomains' | 'baseUriDomains';

/** The domains that a widget says it needs. */
export type McpAppCsp = Partial<Record<DomainList, string[]>>;

export interface DroppedDomain {
  list: string;
  /** The entry as it was declared, cut short if it is very long. */
  domain: string;
  reason: string;
}

/** What a widget may reach, and which of its wishes were turned down. */
export interface McpAppPolicy {
  /** The Content Security Policy. */
  text: string;
  csp: McpAppCsp;
  dropped: DroppedDomain[];
}

export interface ResourceContent {
  uri?: string;
  mimeType?: string;
  text?: string;
  blob?: string;
  _meta?: JsonObject;
}

export interface ContentBlock extends ResourceContent {
  type: string;
  data?: string;
  name?: string;
  resource?: ResourceContent;
}

export interface ToolCall {
  name: string;
  arguments?: JsonObject;
  _meta?: JsonObject;
}

export interface Page {
  cursor?: string;
}

interface RequestOptions {
  /** Aborts when the widget cancels its request. */
  signal?: AbortSignal;
  // oxlint-disable-next-line typescript/no-explicit-any -- Version 1 of the official client has a schema in this place.
  [other: string]: any;
}

/** The MCP server that a widget belongs to. The official MCP client fits. */
export interface McpServer {
  readResource(params: { uri: string }, options?: RequestOptions): Promise<{ contents: readonly ResourceContent[] }>;
  callTool(params: ToolCall, options?: RequestOptions): Promise<unknown>;
  /** Without it, the visibility of tools cannot be checked. */
  listTools?(page?: Page): Promise<{ tools: { name: string; _meta?: JsonObject }[]; nextCursor?: string }>;
  listResources?(page?: Page): Promise<{ resources: ResourceContent[]; nextCursor?: string }>;
  listResourceTemplates?(page?: Page): Promise<unknown>;
  listPrompts?(page?: Page): Promise<unknown>;
}

export interface ModelContext {
  content?: ContentBlock[];
  structuredContent?: JsonObject;
}

/** The tool call that a widget shows, as far as it has come. */
export interface ToolProgress {
  partialInput?: object;
  toolInput?: object;
  toolResult?: object;
  toolCancelled?: string | boolean;
}
