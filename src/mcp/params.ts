import { isObject, type JsonObject } from '../json/values.js';
import type { ContentBlock, DisplayMode, ModelContext, Page, ToolCall } from './types.js';

// The schemas of what a widget may send. A schema library would be a third of this element's download.

type Check = (value: unknown) => boolean;

const string: Check = (value) => typeof value === 'string';
const size: Check = (value) => Number.isFinite(value) && (value as number) >= 0;
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value);
const either =
  (...checks: Check[]): Check =>
  (value) =>
    checks.some((check) => check(value));
const oneOf =
  (...values: unknown[]): Check =>
  (value) =>
    values.includes(value);
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);
const shape =
  (fields: Record<string, Check>): Check =>
  (value) =>
    isObject(value) && Object.entries(fields).every(([key, check]) => check(value[key]));

export const DISPLAY_MODES: readonly DisplayMode[] = ['inline', 'fullscreen', 'pip'];

const mimeType = optional(string);
const file = either(
  shape({ type: oneOf('resource_link'), uri: string, name: optional(string) }),
  shape({
    type: oneOf('resource'),
    resource: either(
      shape({ uri: string, mimeType, text: string }),
      shape({ uri: string, mimeType, text: oneOf(undefined), blob: string }),
    ),
  }),
);
const block = either(
  shape({ type: oneOf('text'), text: string }),
  shape({ type: oneOf('image', 'audio'), data: string, mimeType: string }),
  file,
);
const page = { cursor: optional(string) };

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

const SCHEMAS: { [Method in keyof Params]?: Record<string, Check> } = {
  'ui/initialize': {
    appInfo: optional(shape({ name: optional(string), title: optional(string) })),
    appCapabilities: optional(shape({ tools: optional(isObject), availableDisplayModes: optional(listOf(string)) })),
    protocolVersion: optional(string),
  },
  'tools/call': { name: string, arguments: optional(isObject) },
  'tools/list': page,
  'resources/read': { uri: string },
  'resources/list': page,
  'resources/templates/list': page,
  'prompts/list': page,
  'ui/message': { role: oneOf('user'), content: either(block, listOf(block)) },
  'ui/update-model-context': { content: optional(listOf(block)), structuredContent: optional(isObject) },
  'ui/open-link': { url: string },
  'ui/download-file': { contents: listOf(file) },
  'ui/request-display-mode': { mode: oneOf(...DISPLAY_MODES) },
  'ui/set-view-state': { state: either(isObject, oneOf(null)) },
  'ui/notifications/size-changed': { width: optional(size), height: optional(size) },
  'notifications/message': {
    level: oneOf('debug', 'info', 'notice', 'warning', 'error', 'critical', 'alert', 'emergency'),
    logger: optional(string),
  },
};

/** The name of the first param that does not fit the method's schema. */
export function wrongParam(method: string, params: JsonObject): string | undefined {
  return Object.entries(SCHEMAS[method as keyof Params] ?? {}).find(([key, check]) => !check(params[key]))?.[0];
}
