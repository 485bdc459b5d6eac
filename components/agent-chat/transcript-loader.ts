import { html } from 'lit';
import { textOf } from '../../src/agent/transcript.js';
import { messageOf } from '../../src/errors.js';
import { lazy } from '../../src/lazy.js';
import { inSheets } from '../../src/browser/sheets.js';
import type { AgentChat } from './agent-chat.js';
import type { Transcript } from './transcript.js';

const transcriptCode = lazy(() => import('./transcript.js'));

/** Asks for every file of an answer at once. Left to the imports, each level would cost a round trip. */
const answerCode = lazy(async () => {
  const [{ markdownChunk }] = await Promise.all([
    import('../../src/browser/markdown/index.js'),
    import('../../src/browser/markdown/renderer.js'),
  ]);
  await markdownChunk.load();
});

/** Fetches the code that an empty chat does not need, and keeps the conversation readable if it does not come. */
export class TranscriptLoader {
  value?: Transcript;
  failure?: { message: string; retry(): unknown };
  private loading?: Promise<void>;
  private wasRunning = false;

  constructor(private readonly chat: AgentChat) {}

  prefetch(): Promise<unknown> {
    return Promise.allSettled([transcriptCode.load(), answerCode.load()]);
  }

  /** Loads unless a load has failed, which only the user's next action or a new run tries again. */
  need(): void {
    if (this.value) return;
    const { wasRunning } = this;
    this.wasRunning = this.chat.client.status === 'running';
    if (!this.failure || (this.wasRunning && !wasRunning)) void this.load();
  }

  /** Never rejects. */
  load(): Promise<void> {
    return (this.loading ??= this.start());
  }

  fail(error: unknown, retry: () => unknown): void {
    this.failure = {
      message: messageOf(error),
      retry: () => {
        this.failure = undefined;
        this.chat.requestUpdate();
        return retry();
      },
    };
    this.chat.report(error, 'CHUNK_LOAD_FAILED');
    this.chat.requestUpdate();
  }

  renderFallback(): unknown {
    return (
      this.failure &&
      this.chat.client.messages.map(({ role, content }) =>
        role === 'user' || role === 'assistant'
          ? html`<div class="plain">${inSheets(textOf(content))}</div>`
          : undefined,
      )
    );
  }

  private async start(): Promise<void> {
    const { chat } = this;
    const both = this.prefetch();
    try {
      const { Transcript } = await transcriptCode.load();
      // History would be drawn twice, plain and then formatted. A new message must show at once.
      if (chat.client?.status !== 'running' && chat.client?.messages.length) await both;
      if (!chat.hasUpdated) return void (this.loading = undefined);
      this.value = new Transcript(chat);
      this.failure = undefined;
      chat.requestUpdate();
    } catch (error) {
      this.loading = undefined;
      this.fail(error, () => this.load());
    }
  }
}
