import { readdir } from 'node:fs/promises';
import type { JsonPatchOperation } from '@ag-ui/core';
import type { ToolSet } from 'ai';

/** One turn of the scripted model. */
export interface Step {
  think?: string;
  say?: string;
  call?: { name: string; input: object };
}

/** Waits, to imitate work. Tests replace it. */
export type Pause = (milliseconds: number, signal?: AbortSignal) => Promise<unknown>;

export interface AgentRun {
  pause: Pause;
  patchState(patch: JsonPatchOperation[]): void;
}

/** A prompt and what the script does about it. Each file in `scenes/` exports one as its default. */
export interface Scene {
  /** Offered when a prompt matches no scene. */
  example: string;
  matches: RegExp;
  start(prompt: string): Step;
  /** The next turn, by the name of the tool that has just answered. It gets the result as text. */
  after?: Record<string, (result: string, failed: boolean) => Step>;
  /** Server tools of the AG-UI agent. A real model gets them too. */
  agentTools?(run: AgentRun): ToolSet;
  /** Server tools of the AI SDK route. */
  routeTools?(pause: Pause): ToolSet;
}

export async function loadScenes(): Promise<Scene[]> {
  const folder = new URL('scenes/', import.meta.url);
  const files = (await readdir(folder)).filter((file) => file.endsWith('.ts')).sort();
  return Promise.all(files.map(async (file) => (await import(new URL(file, folder).href)).default));
}
