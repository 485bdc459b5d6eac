import { type $ZodType, toJSONSchema } from 'zod/v4/core';

/** zod/mini schemas don't carry their own converter. */
export const fromZod = (schema: object): Record<string, unknown> =>
  toJSONSchema(schema as $ZodType, { io: 'input', target: 'draft-07', unrepresentable: 'any' });
