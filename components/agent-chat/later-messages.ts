import type { Message } from '@ag-ui/core';

/** Whether the user wrote something after this message, which asking again from there would remove. */
export const hasLaterQuestion = (messages: readonly Message[], id: string): boolean =>
  messages.findLast((message) => message.id === id || message.role === 'user')?.id !== id;
