import type { LanguageModel } from 'ai';
import type { Pause, Scene, Step } from './scene.js';

type Model = Extract<LanguageModel, { specificationVersion: 'v3' }>;
type Call = Parameters<Model['doStream']>[0];
type Part = Awaited<ReturnType<Model['doStream']>>['stream'] extends ReadableStream<infer P> ? P : never;

const NO_USAGE = {
  inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 0, text: 0, reasoning: 0 },
};

function nextStep(scenes: Scene[], { prompt, tools = [] }: Call): Step {
  const last = prompt.at(-1);
  const result = last?.role === 'tool' ? last.content.findLast((part) => part.type === 'tool-result') : undefined;
  if (result) {
    const { toolName, output } = result;
    const value = 'value' in output ? output.value : '';
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    const failed = output.type.startsWith('error') || output.type === 'execution-denied';
    const scene = scenes.find(({ after = {} }) => Object.hasOwn(after, toolName));
    return scene?.after?.[toolName]?.(text, failed) ?? {};
  }

  const text =
    last?.role === 'user' ? last.content.map((part) => (part.type === 'text' ? part.text : '')).join(' ') : '';
  const playable = scenes.filter((scene) => {
    const { call } = scene.start(scene.example);
    return !call || tools.some(({ name }) => name === call.name);
  });
  const examples = playable.map(({ example }) => `- ${example}`).join('\n');
  return (
    playable.find(({ matches }) => matches.test(text))?.start(text) ?? {
      say: `I am a script, not a model, so I only know a few requests. Try one of these:\n\n${examples}\n\nStart the demo with \`OPENAI_API_KEY\` set to talk to a real model.`,
    }
  );
}

function* partsOf({ think, say, call }: Step): Generator<Part> {
  const tokens = (text: string): string[] => text.match(/.{1,10}/gsu) ?? [];
  for (const [kind, text] of [
    ['reasoning', think],
    ['text', say],
  ] as const) {
    if (!text) continue;
    yield { type: `${kind}-start`, id: kind };
    for (const delta of tokens(text)) yield { type: `${kind}-delta`, id: kind, delta };
    yield { type: `${kind}-end`, id: kind };
  }
  if (call) {
    const id = crypto.randomUUID();
    const input = JSON.stringify(call.input);
    yield { type: 'tool-input-start', id, toolName: call.name };
    for (const delta of input.match(/.{1,24}/gsu) ?? []) yield { type: 'tool-input-delta', id, delta };
    yield { type: 'tool-input-end', id };
    yield { type: 'tool-call', toolCallId: id, toolName: call.name, input };
  }
  yield { type: 'finish', finishReason: { unified: call ? 'tool-calls' : 'stop', raw: undefined }, usage: NO_USAGE };
}

/** A language model that plays scenes, so that all the code around it is the same as with a real one. */
export function scriptedModel(scenes: Scene[], pause: Pause): Model {
  return {
    specificationVersion: 'v3',
    provider: 'demo',
    modelId: 'script',
    supportedUrls: {},
    doGenerate: () => Promise.reject(new Error('The script only streams.')),
    async doStream(call) {
      const parts = partsOf(nextStep(scenes, call));
      const stream = new ReadableStream<Part>({
        async pull(controller) {
          await pause(20, call.abortSignal);
          const { done, value } = parts.next();
          if (done) controller.close();
          else controller.enqueue(value);
        },
      });
      return { stream };
    },
  };
}
