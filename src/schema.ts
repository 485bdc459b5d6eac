import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec';
import { KitError } from './errors.js';
import { type JsonObject, plain } from './json/values.js';
import { lazy } from './lazy.js';

export type JsonSchema = JsonObject;

/** JSON Schema, or a Standard Schema such as zod's. */
export type Schema = JsonSchema | StandardSchemaV1;

// JSON Schema carries no type for TypeScript, and `unknown` would force a cast on every use.
// oxlint-disable-next-line typescript/no-explicit-any
export type Infer<S> = S extends StandardSchemaV1 ? StandardSchemaV1.InferOutput<S> : any;

export type Checked = { value: unknown; problems?: undefined } | { problems: string[] };

const jsonSchemaValidator = lazy(() => import('./schema-validator.js'));
const zodConverter = lazy(() => import('./schema-from-zod.js'));

export const isStandard = (schema: Schema): schema is StandardSchemaV1 => '~standard' in schema;

/** The JSON Schema of what a schema accepts. */
export async function toJsonSchema(schema: Schema): Promise<JsonSchema> {
  if (!isStandard(schema)) return plain(schema);
  const { jsonSchema, vendor } = schema['~standard'] as Partial<StandardJSONSchemaV1.Props>;
  if (!jsonSchema && !('_zod' in schema)) {
    const message = `This ${vendor} schema cannot describe itself. Use JSON Schema, or a library with Standard JSON Schema such as zod 4.`;
    throw new KitError('SCHEMA_NOT_SUPPORTED', message);
  }
  const converted = jsonSchema
    ? jsonSchema.input({ target: 'draft-07', libraryOptions: { unrepresentable: 'any' } })
    : (await zodConverter.load()).fromZod(schema);
  const { $schema: _dialect, ...rest } = converted;
  return rest;
}

/** Checks a value. Each problem names its place and its cause. */
export async function check(schema: Schema, value: unknown): Promise<Checked> {
  if (!isStandard(schema)) {
    const problems = (await jsonSchemaValidator.load()).problemsOf(schema, value);
    return problems.length ? { problems } : { value };
  }
  const result = await schema['~standard'].validate(value);
  if (!result.issues) return { value: result.value };
  const problems = result.issues.map(({ path = [], message }) => {
    const keys = path.map((part) => String(typeof part === 'object' ? part.key : part));
    return `/${keys.join('/')}: ${message}`;
  });
  return { problems };
}
