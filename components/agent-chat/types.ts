import type { Interrupt, Message, PartSource } from '@ag-ui/core';
import type { AgentClient } from '../../src/agent/client.js';

/** A prompt that the user can send with one press. `title` is the button's text, if that differs. */
export type Suggestion = string | { title?: string; message: string };

/** Stores a file, and gives its address or an AG-UI source. `onProgress` takes a number from 0 to 1. */
export type Upload = (
  file: File,
  context: { signal: AbortSignal; onProgress(fraction: number): void },
) => Promise<string | PartSource>;

export interface MessageViewProps {
  message: Message;
  text: string;
  streaming: boolean;
  agent: AgentClient;
}

export interface InterruptViewProps {
  interrupt: Interrupt;
  respond(payload: unknown): void;
  cancel(): void;
}

export interface FeedbackDetail {
  messageId: string;
  threadId: string;
  /** `null` when the user takes their rating back. */
  rating: 'up' | 'down' | null;
}
