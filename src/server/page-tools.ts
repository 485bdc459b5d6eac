import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec';
import * as z from 'zod/mini';
import { KitError } from '../errors.js';
import { MAX_PAGE_TOOL_CHARACTERS, MAX_PAGE_TOOLS } from '../limits.js';

/** An AI SDK tool with no `execute`, so its calls go to the page. */
export interface AdoptedTool {
  description?: string;
  inputSchema: StandardSchemaV1 & StandardJSONSchemaV1;
}

const toolDefinitions = z
  .array(
    z.object({
      name: z.string().check(z.regex(/^[\w.-]{1,128}$/, 'expected 1 to 128 letters, digits, "_", "." or "-"')),
      description: z.optional(z.string('expected text')),
      parameters: z.optional(z.record(z.string(), z.unknown(), 'expected a JSON Schema object')),
    }),
    'expected a list',
  )
  .check(z.maxLength(MAX_PAGE_TOOLS, `more than ${MAX_PAGE_TOOLS} tools`));

const contextEntries = z.array(
  z.object({ description: z.string('expected text'), value: z.string('expected text') }),
  'expected a list',
);

/**
 * The route's own tools plus those the page sent, for the `tools` option of the AI SDK's `streamText`.
 * A page tool never replaces a server tool. Throws a `KitError` for oversized or malformed definitions.
 */
export function withPageTools<Tools extends object>(
  body: { pageTools?: unknown },
  serverTools: Tools = {} as Tools,
): Tools & Record<string, AdoptedTool> {
  const adopted = readField('pageTools', body.pageTools, toolDefinitions)
    .filter(({ name }) => !Object.hasOwn(serverTools, name))
    .map(({ name, description, parameters }): [string, AdoptedTool] => [
      name,
      { description, inputSchema: describedBy(parameters ?? { type: 'object', properties: {} }) },
    ]);
  return { ...serverTools, ...Object.fromEntries(adopted) };
}

/** The context that the page sent, as text for a prompt. Empty when there is none. */
export function pageContext(body: { pageContext?: unknown }): string {
  return readField('pageContext', body.pageContext, contextEntries)
    .map(({ description, value }) => `${description}:\n${value}`)
    .join('\n\n');
}

function readField<Item>(field: string, value: unknown, schema: z.ZodMiniType<Item[]>): Item[] {
  const list = value ?? [];
  if (JSON.stringify(list).length > MAX_PAGE_TOOL_CHARACTERS) {
    throw new KitError(
      'LIMIT_EXCEEDED',
      `The request's "${field}" field is over ${MAX_PAGE_TOOL_CHARACTERS} characters of JSON.`,
    );
  }
  const parsed = schema.safeParse(list);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0]!;
  throw new KitError('INVALID_REQUEST', `The request's "${[field, ...path].join('.')}" is not valid: ${message}.`);
}

/** Accepts any input: the page checks arguments before its handler runs, and a caller's schema is not run here. */
function describedBy(parameters: Record<string, unknown>): AdoptedTool['inputSchema'] {
  // A copy each time, because the SDK edits the schema it is given.
  const toJsonSchema = (): Record<string, unknown> => structuredClone(parameters);
  return {
    '~standard': {
      version: 1,
      vendor: 'agentic-elements',
      validate: (value) => ({ value }),
      jsonSchema: { input: toJsonSchema, output: toJsonSchema },
    },
  };
}
