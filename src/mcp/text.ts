import { asText, isObject, type JsonObject } from '../json/values.js';

export function textBlocks(result: JsonObject): string[] {
  const blocks: unknown[] = Array.isArray(result.content) ? result.content : [];
  return blocks.flatMap((block) => (isObject(block) && typeof block.text === 'string' ? block.text : []));
}

/** The text blocks of a tool's result, or else its structured content. The result may have any shape. */
export function resultText(result: unknown): string {
  if (!isObject(result)) return '';
  return textBlocks(result).join('\n') || asText(result.structuredContent);
}

/** Text without the characters that hide or reorder their neighbours. */
export const visibleText = (text: string): string => text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '');

/** What cannot be seen, other than a line break, or the joiners and the selector that scripts and emoji need. */
const UNSEEN =
  /(?!\n)(?!(?<=[\p{L}\p{Emoji}]\p{Mn}?)(?:\u200c|\u200d)|(?<=\p{Emoji})\ufe0f)[\p{Cc}\p{Cf}\p{DI}\p{Zl}\p{Zp}]/gu;

const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** JSON that reads back as `value`, in which nothing hides or reorders its neighbours. */
export const visibleJson = (value: JsonObject): string =>
  JSON.stringify(value, null, 2).replace(UNSEEN, (character) => character.replace(/[^]/g, escaped));
