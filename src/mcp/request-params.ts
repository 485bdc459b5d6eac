import { isObject } from '../json/values.js';
import { either, listOf, oneOf, optional, shape, string } from './checks.js';
import { DISPLAY_MODES, type Schemas } from './params.js';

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

export const REQUEST_SCHEMAS: Schemas = {
  'tools/call': { name: string, arguments: optional(isObject), _meta: optional(isObject) },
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
};
