import { isObject, type JsonObject } from '../json/values.js';
import { INVALID_PARAMS, RpcError } from './peer.js';
import type { ContentBlock, DisplayMode, ModelContext, Page, ToolCall } from './types.js';

// The schemas of what a widget may send. A schema library would be a third of this element's download.

type Check = (value: unknown) => boolean;

export const string: Check = (value) => typeof value === 'string';
const size: Check = (value) => Number.isFinite(value) && (value as number) >= 0;
export const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value);
export const either =
  (...checks: Check[]): Check =>
  (value) =>
    checks.some((check) => check(value));
export const oneOf =
  (...values: unknown[]): Check =>
  (value) =>
    values.includes(value);
export const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);
export const shape =
  (fields: Record<string, Check>): Check =>
  (value) =>
    isObject(value) && Object.entries(fields).every(([key, check]) => check(value[key]));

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
  'notifications/cancelled': { requestId?: unknown };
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
