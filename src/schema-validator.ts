import { Validator } from '@cfworker/json-schema';
import { type JsonObject, plain } from './json/values.js';

/** These only say that something below them failed. */
const SUMMARIES = /^(properties|items|prefixItems|\$ref|allOf|false)$/;

export function problemsOf(schema: JsonObject, value: unknown): string[] {
  // The validator writes into the schema that it is given.
  const { errors } = new Validator(plain(schema), '2020-12', false).validate(value);
  const causes = errors.filter(({ keyword }) => !SUMMARIES.test(keyword));
  return (causes.length ? causes : errors)
    .slice(0, 20)
    .map(({ instanceLocation, error }) => `${decodeURI(instanceLocation.slice(1)) || '/'}: ${error}`);
}
