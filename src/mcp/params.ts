import { isObject, type JsonObject } from '../json/values.js';
import { type Check, listOf, oneOf, optional, shape, size, string } from './checks.js';
import { INVALID_PARAMS, RpcError } from './peer.js';
import type { ContentBlock, DisplayMode, ModelContext, Page, ToolCall } from './types.js';

export const DISPLAY_MODES: readonly DisplayMode[] = ['inline', 'fullscreen', 'pip'];

export interface Initialize {
  appInfo?: { name?: string; title?: string };
  appCapabilities?: { tools?: object; availableDisplayModes?: string[] };
}

export interface Params {
  'ui/initialize': Initialize;
  ping: object;
  'tools/call': ToolCall;
  'tools/list': Page;
  'resources/read': { uri: string };
  'resources/list': Page;
  'resources/templates/list': Page;
  'prompts/list': Page;
  'ui/message': { role: 'user'; content: ContentBlock | ContentBlock[] };
  'ui/update-model-context': ModelContext;
  'ui/open-link': { url: string };
  'ui/download-file': { contents: ContentBlock[] };
  'ui/request-display-mode': { mode: DisplayMode };
  'ui/set-view-state': { state: JsonObject | null };
  'ui/notifications/initialized': object;
  'ui/notifications/size-changed': { height?: number };
  'ui/notifications/request-teardown': object;
  'notifications/message': { level: string; logger?: string; data?: unknown };
  'notifications/tools/list_changed': object;
}

export type Schemas = { [Method in keyof Params]?: Record<string, Check> };

/** The handshake and the notifications. The rest, in `request-params.ts`, load with their handlers. */
export const BASE_SCHEMAS: Schemas = {
  'ui/initialize': {
    appInfo: optional(shape({ name: optional(string), title: optional(string) })),
    appCapabilities: optional(shape({ tools: optional(isObject), availableDisplayModes: optional(listOf(string)) })),
    protocolVersion: optional(string),
  },
  'ui/notifications/size-changed': { width: optional(size), height: optional(size) },
  'notifications/message': {
    level: oneOf('debug', 'info', 'notice', 'warning', 'error', 'critical', 'alert', 'emergency'),
    logger: optional(string),
  },
};

/** Throws the JSON-RPC error that names the first param that does not fit the method's schema. */
export function checkParams(schemas: Schemas, method: string, params: JsonObject): void {
  for (const [key, check] of Object.entries(schemas[method as keyof Params] ?? {})) {
    if (!check(params[key])) throw new RpcError(INVALID_PARAMS, `"${key}" is missing or wrong in ${method}.`);
  }
}
