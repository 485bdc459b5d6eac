import { JSONParser } from '@streamparser/json';
import { parsePointer, formatPointer } from '../../src/a2ui/pointer.js';
import { type JsonObject, isObject, parseOr } from '../../src/json/values.js';
import { MAX_UI_COMPONENTS, MAX_VALUE_DEPTH } from '../../src/limits.js';

export interface UiArguments {
  surfaceId: string;
  components: unknown[];
  dataModel?: JsonObject;
  /** They have the form of CopilotKit's tool of the same name, which its server draws. */
  isForeign?: boolean;
  /** What is wrong with the arguments as a whole. */
  mistakes: string[];
}

/** What a string holds if it is JSON. Anything else stays as it is. */
export const unwrapped = (value: unknown): unknown => (typeof value === 'string' ? parseOr(value, value) : value);

function listOf(components: unknown): unknown[] | undefined {
  if (Array.isArray(components)) return components;
  if (!isObject(components)) return undefined;
  if (typeof components.id === 'string') return [components];
  const entries = Object.entries(components);
  return entries.every(([, each]) => isObject(each))
    ? entries.map(([id, each]) => ({ id, ...(each as object) }))
    : undefined;
}

const idOr = (id: unknown, otherwise: string): string =>
  (typeof id === 'string' && id) || (typeof id === 'number' ? String(id) : otherwise);

/** A component, then those that were written inside it in the place of their ids. */
function unnested(component: unknown, depth = 0): unknown[] {
  if (!isObject(component) || depth > MAX_VALUE_DEPTH) return [component];
  const inner: JsonObject[] = [];
  const toId = (child: unknown): unknown => {
    if (!isObject(child) || typeof child.component !== 'string') return child;
    const id = idOr(child.id, `${idOr(component.id, '')}.${inner.length}`);
    inner.push({ ...child, id });
    return id;
  };
  const flat = { ...component };
  for (const key of ['child', 'children']) {
    const value = component[key];
    if (value) flat[key] = Array.isArray(value) ? value.map(toId) : toId(value);
  }
  return [flat, ...inner.flatMap((each) => unnested(each, depth + 1))];
}

/** Whether a path can name this key of the data. */
export function isAddressable(key: string): boolean {
  try {
    return parsePointer(formatPointer([key])).length === 1;
  } catch {
    return false;
  }
}

/** The names that models give the arguments, the right one first. */
const NAMES = { surfaceId: ['surfaceId', 'surface_id'], dataModel: ['dataModel', 'data_model', 'data'] };

/** The data, with what the schema's `jsonText` holds spread into it. Nothing if it is no object. */
function dataOf(given: unknown): JsonObject | undefined {
  const data = unwrapped(given);
  if (!isObject(data)) return undefined;
  const { jsonText, ...own } = data;
  const packed = unwrapped(jsonText || {});
  return isObject(packed) ? { ...packed, ...own } : undefined;
}

/** Reads complete arguments. A call that names no surface gets `fallbackId`. */
export function readArguments(given: unknown, fallbackId: string): UiArguments {
  const input = unwrapped(given);
  if (!isObject(input))
    return { surfaceId: fallbackId, components: [], mistakes: ['The arguments must be an object.'] };
  const mistakes: string[] = [];
  let components = listOf(unwrapped(input.components || []))?.flatMap((each) => unnested(each));
  if (!components) mistakes.push('"components" must be a list of components.');
  else if (components.length > MAX_UI_COMPONENTS) {
    mistakes.push(`"components" is over the limit of ${MAX_UI_COMPONENTS}. Repeat one component over a list instead.`);
    components = [];
  }
  const [surfaceId, data] = [NAMES.surfaceId, NAMES.dataModel].map((names) =>
    names.map((name) => input[name]).find((value) => (unwrapped(value) ?? '') !== ''),
  );
  const dataModel = dataOf(data);
  if (data !== undefined && !dataModel) mistakes.push('"dataModel" must be a valid JSON object.');
  for (const key of Object.keys(dataModel ?? {})) {
    if (!isAddressable(key)) mistakes.push(`"dataModel" may not have the key "${key}". Rename it.`);
  }
  return {
    surfaceId: idOr(surfaceId, fallbackId),
    components: components ?? [],
    dataModel,
    ...('operations' in input && !components?.length && { isForeign: true }),
    mistakes,
  };
}

/** Follows one call's arguments. Each character is parsed once as it arrives, and once more at the end. */
export class ArgumentStream {
  /** While the call streams, only whole components are here, and the list only grows. */
  value!: UiArguments;
  streaming = true;
  private text = '';
  private parser?: JSONParser;

  constructor(private readonly fallbackId: string) {
    this.restart();
  }

  /** Takes all the text so far, and says whether anything is new. */
  read(text: string, streaming: boolean): boolean {
    if (streaming === this.streaming && text === this.text) return false;
    const whole = streaming ? undefined : parseOr(text, undefined);
    if (whole !== undefined) {
      this.value = readArguments(whole, this.fallbackId);
      this.parser = undefined;
    } else {
      if (!this.streaming || text.length <= this.text.length - Number(!streaming)) this.restart();
      try {
        this.parser?.write(text.slice(this.text.length));
      } catch {
        // What came before the fault stays drawn. The call's result reports it.
        this.parser = undefined;
      }
    }
    this.text = text;
    this.streaming = streaming;
    return true;
  }

  private restart(): void {
    const value: UiArguments = { surfaceId: this.fallbackId, components: [], mistakes: [] };
    this.value = value;
    this.text = '';
    this.parser = new JSONParser({
      paths: [...NAMES.surfaceId, ...NAMES.dataModel, 'components.*', 'operations.*'].map((path) => `$.${path}`),
      keepStack: false,
    });
    this.parser.onValue = ({ key, value: part, stack }) => {
      if (stack[1]?.key === 'operations') value.isForeign = true;
      else if (stack.length > 1) {
        if (typeof key !== 'number') return;
        for (const each of unnested(part)) if (value.components.length < MAX_UI_COMPONENTS) value.components.push(each);
      } else if (NAMES.surfaceId.includes(key as string)) value.surfaceId = idOr(part, this.fallbackId);
      else value.dataModel = dataOf(part) ?? value.dataModel;
    };
  }
}
