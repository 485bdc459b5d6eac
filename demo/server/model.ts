import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { LanguageModel } from 'ai';
import type { Pause, Scene } from './scene.js';
import { scriptedModel } from './scripted-model.js';

export const INSTRUCTIONS =
  'You help to plan a three-day trip to Lisbon, in a chat beside the itinerary. Be brief, answer in markdown, ' +
  'and use your tools where they fit. Bookings, trains and weather here are sample data.';

/** The model, and what the pages say about it. */
export function chooseModel(
  env: NodeJS.ProcessEnv,
  scenes: Scene[],
  pause: Pause,
): { model: LanguageModel; label: string } {
  const { OPENAI_API_KEY: apiKey, OPENAI_BASE_URL: baseURL, OPENAI_MODEL: name } = env;
  if (!apiKey) return { model: scriptedModel(scenes, pause), label: 'Scripted model, real protocols' };
  const provider = createOpenAICompatible({ name: 'openai', apiKey, baseURL: baseURL || 'https://api.openai.com/v1' });
  const model = provider(name || 'gpt-4.1-mini');
  return { model, label: `Live model: ${model.modelId}` };
}
