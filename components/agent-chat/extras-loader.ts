import { adopt } from '../../src/browser/adopt.js';
import { lazy } from '../../src/lazy.js';
import type { AgentChat } from './agent-chat.js';
import type * as extras from './extras.js';

export type Extras = typeof extras;

const extrasCode = lazy(() => import('./extras.js'));

/** Gives one chat the code for tool calls, questions, files and the like. The chat redraws when it has come. */
export class ExtrasLoader {
  value?: Extras;
  loading?: Promise<unknown>;

  constructor(private readonly chat: AgentChat) {}

  need(): Extras | undefined {
    const { chat } = this;
    if (!this.value && extrasCode.value) adopt(chat.shadowRoot!, (this.value = extrasCode.value).styles);
    if (this.value) return this.value;
    const retry = (): unknown => {
      this.loading = undefined;
      return this.need();
    };
    this.loading ??= extrasCode.load().then(
      () => {
        this.need();
        chat.requestUpdate();
      },
      (error: unknown) => chat.transcript.fail(error, retry),
    );
    return undefined;
  }
}
