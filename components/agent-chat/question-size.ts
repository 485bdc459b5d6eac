import type { Interrupt } from '@ag-ui/core';
import { asText, isObject } from '../../src/json/values.js';
import { MAX_UNBROKEN_TEXT } from '../../src/limits.js';

const QUESTION_PIECES = 120;
const FIELD_PIECES = 20;
const CHARACTERS_PER_PIECE = 40;

const optionsOf = (field: unknown): number => (isObject(field) && Array.isArray(field.enum) ? field.enum.length : 0);

function lengthOf(schema: unknown): number {
  try {
    return asText(schema).length;
  } catch {
    // It is nested too deeply to be read.
    return Infinity;
  }
}

function count({ message, responseSchema: schema }: Interrupt): number {
  const fields: unknown[] = Object.values(schema?.properties ?? [schema]);
  // A longer message comes in sheets.
  const characters = Math.min(asText(message).length, MAX_UNBROKEN_TEXT) + lengthOf(schema);
  return fields.reduce<number>(
    (sum, field) => sum + FIELD_PIECES + optionsOf(field),
    QUESTION_PIECES + characters / CHARACTERS_PER_PIECE,
  );
}

const counted = new WeakMap<Interrupt, number>();

/** What a question costs to draw, where an option of a list counts as 1. */
export function piecesOf(interrupt: Interrupt): number {
  if (!counted.has(interrupt)) counted.set(interrupt, count(interrupt));
  return counted.get(interrupt)!;
}
