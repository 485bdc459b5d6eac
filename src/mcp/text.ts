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
