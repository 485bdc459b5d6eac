import { asText, isObject, type JsonObject } from '../../json/values.js';

/** A part of an AI SDK `UIMessage`, or a chunk of its stream. */
export type Part = JsonObject & { type: string };

export interface UIMessage {
  id: string;
  role: 'system' | 'user' | 'assistant';
  parts: Part[];
  metadata?: unknown;
}

/**
 * What AG-UI has no field for, kept under `metadata.aiSdk` of a message, part or tool call. The transcript is
 * thus the only copy of the history, and editing, trimming and storing it need no knowledge of this protocol.
 */
export interface Native {
  /** The `UIMessage` that this belongs to. */
  message?: string;
  messageMetadata?: unknown;
  /** The model call within that message, from 1, and the fields of its `step-start` part. */
  step?: number;
  stepFields?: JsonObject;
  /** The part's own further fields, such as provider metadata and the approval. */
  fields?: JsonObject;
  /** The parts of a user's message that are neither text nor file, with their positions. */
  otherParts?: [position: number, part: Part][];
  /** Whether a result's text is the JSON of its output. */
  json?: boolean;
}

export const nativeOf = (owner: { metadata?: JsonObject } | undefined): Native =>
  (owner?.metadata?.aiSdk as Native | undefined) ?? {};

export const textOfParts = ({ parts }: JsonObject): string =>
  (Array.isArray(parts) ? parts.filter(isObject) : []).map(({ text }) => asText(text ?? '')).join('');

/** The named fields that are set. */
export const pick = (source: JsonObject, names: string[]): JsonObject =>
  Object.fromEntries(names.flatMap((name) => (source[name] == null ? [] : [[name, source[name]]])));
