import type { Message } from '@ag-ui/core';
import { asText } from '../../json/values.js';
import { BULKY_CHARACTERS } from '../../limits.js';
import { textOf } from '../transcript.js';

const sizeOf = (value: unknown): number => asText(value).length;

export const isBulky = (value: unknown): boolean => sizeOf(value) > BULKY_CHARACTERS;

/** The bulky messages, largest first. */
export const bulkyOf = (messages: readonly Message[]): Message[] =>
  messages
    .map((message) => ({ message, size: sizeOf(message) }))
    .filter(({ size }) => size > BULKY_CHARACTERS)
    .sort((a, b) => b.size - a.size)
    .map(({ message }) => message);

/** What is stored of a message that does not fit. Calls stay whole, since a handler may yet run with their arguments. */
export function shortened(message: Message): Message {
  const short = { ...message };
  if (short.metadata)
    short.metadata = Object.fromEntries(Object.entries(short.metadata).filter(([, value]) => !isBulky(value)));
  if (short.role !== 'activity' && isBulky(short.content)) {
    const start = textOf(short.content).slice(0, BULKY_CHARACTERS).toWellFormed();
    short.content = `${start}\n\n[left out: too large to store]`.trimStart();
  }
  return short;
}
