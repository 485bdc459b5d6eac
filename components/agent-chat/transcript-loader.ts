import { html } from 'lit';
import { textOf } from '../../src/agent/transcript.js';
import { markdownChunk } from '../../src/browser/markdown/index.js';
import { messageOf } from '../../src/errors.js';
import { lazy } from '../../src/lazy.js';
import type { AgentChat } from './agent-chat.js';
import type { Transcript } from './transcript.js';

const transcriptCode = lazy(() => import('./transcript.js'));

/** Fetches the code that an empty chat does not need, and keeps the conversation readable if it does not come. */
export class TranscriptLoader {
  value?: Transcript;
  failure?: { message: string; retry(): unknown };
  private loading?: Promise<void>;

  constructor(private readonly chat: AgentChat) {}

  /** Both chunks start together, so that the first answer waits for no second round trip. */
  prefetch(): Promise<unknown> {
    return Promise.allSettled([transcriptCode.load(), markdownChunk.load()]);
  }

  /** Loads unless a load has failed, which only the user's next action tries again. */
  need(): void {
    if (!this.value && !this.failure) void this.load();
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
        role === 'user' || role === 'assistant' ? html`<div class="plain">${textOf(content)}</div>` : undefined,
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
