import type { JsonObject } from '../../src/json/values.js';
import { MAX_WIDGET_PROMPTS } from '../../src/limits.js';
import { REFUSED, RpcError } from '../../src/mcp/peer.js';
import type { McpAppRequest } from './events.js';
import type { OverlayLabels } from './overlay-labels.js';

export type Decision = boolean | 'ask';

export interface Ask {
  method: string;
  params: object;
  /** What happens if the page says nothing. */
  byDefault: Decision;
  question?: keyof OverlayLabels;
  /** What the user is shown: the address, the message, the file names. */
  subject?: string;
  /** The answer holds for later calls of this tool, since widgets poll. */
  tool?: string;
  /** Gives a call's arguments to show, once the page has had its say. The answer then holds for that call alone. */
  showInput?: () => string;
  /** Aborts when what asked has left the page. */
  gone?: AbortSignal;
  signal: AbortSignal;
}

export interface Prompt {
  question: keyof OverlayLabels;
  subject?: string;
  input?: string;
  gone?: AbortSignal;
  answer(approved: boolean): void;
}

export interface ConsentOptions {
  /** Fires `mcp-app-request`. Returns false if it was cancelled. */
  announce(detail: Omit<McpAppRequest, 'name'>): boolean;
  /** Whether the user is working in the widget. */
  hasFocus(): boolean;
  onChange(): void;
}

/** Decides on a widget's requests: the page first, then the default, which may be to ask the user. */
export class Consent {
  /** The first is on show. */
  readonly prompts: Prompt[] = [];
  private readonly granted = new Set<string | undefined>();
  private readonly denied = new Set<string>();
  private readonly openQuestions = new Map<string, Promise<boolean>>();

  constructor(private readonly options: ConsentOptions) {}

  async allows(ask: Ask): Promise<boolean> {
    const { method, params, tool, signal } = ask;
    let response: Decision | Promise<Decision> | undefined;
    const isCancelled = !this.options.announce({
      method,
      params: params as JsonObject,
      granted: this.granted.has(tool),
      respondWith: (decision) => void (response = decision ?? false),
    });
    // A decision that fails or is no plain yes refuses.
    const decision = await Promise.resolve(response ?? (!isCancelled && ask.byDefault)).catch(() => false);
    if (signal.aborted) return false;
    // The SDK withdraws a request after a minute. The user's answer still holds for the tool's later calls.
    if (decision === 'ask') {
      const answer = tool === undefined || ask.showInput ? this.prompt(ask) : this.promptOnce(tool, ask);
      return (await answer) && !signal.aborted;
    }
    if (decision === true && response && tool !== undefined) this.granted.add(tool);
    return decision === true;
  }

  private async promptOnce(tool: string, ask: Ask): Promise<boolean> {
    if (this.granted.has(tool)) return true;
    // After a refusal, only the user's own work in the widget brings the question back.
    if (this.denied.has(tool) && !this.options.hasFocus()) return false;
    const question = this.openQuestions.get(tool) ?? this.prompt(ask);
    this.openQuestions.set(tool, question);
    const approved = await question.finally(() => this.openQuestions.delete(tool));
    (approved ? this.granted : this.denied).add(tool);
    return approved;
  }

  private async prompt({ method, question = 'appAsksOther', subject, tool, showInput, gone }: Ask): Promise<boolean> {
    if (this.prompts.length >= MAX_WIDGET_PROMPTS) {
      // The protocol gives other requests no way to say why they were declined.
      if (tool === undefined) return false;
      throw new RpcError(REFUSED, `The limit of ${MAX_WIDGET_PROMPTS} questions that wait for the user is reached.`);
    }
    return new Promise((resolve) => {
      const answer = (approved: boolean): void => {
        if (!this.prompts.includes(prompt)) return;
        this.prompts.splice(this.prompts.indexOf(prompt), 1);
        this.options.onChange();
        resolve(approved);
      };
      const prompt = {
        question,
        subject: question === 'appAsksOther' ? method : subject,
        input: showInput?.(),
        gone,
        answer,
      };
      // A question that the widget withdraws stays up, or it could be swapped for another under the user's finger.
      this.prompts.push(prompt);
      this.options.onChange();
    });
  }

  /** Refuses all that is open. */
  stop(): void {
    while (this.prompts[0]) this.prompts[0].answer(false);
  }
}
