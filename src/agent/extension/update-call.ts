import type { ToolCall } from '@ag-ui/core';
import { callsOf, type Transcript } from '../transcript.js';

export function updateCall(transcript: Transcript, toolCallId: string, change: (call: ToolCall) => ToolCall): void {
  const owner = transcript.ownerOf(toolCallId);
  if (!owner) return;
  transcript.put({ ...owner, toolCalls: callsOf(owner).map((call) => (call.id === toolCallId ? change(call) : call)) });
}
