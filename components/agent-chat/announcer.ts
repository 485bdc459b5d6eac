import type { AgentClient } from '../../src/agent/client.js';
import type { Status } from '../../src/agent/types.js';
import { MAX_ANNOUNCED_CHARACTERS } from '../../src/limits.js';
import type { FirstLabels } from './english.js';

/** Long enough to be picked up, after which the text would only be met twice by someone who reads the page. */
const CLEAR_MS = 5000;

/** Speaks to screen readers through one polite live region, at the turns of a conversation and never per token. */
export class Announcer {
  readonly node = Object.assign(document.createElement('div'), {
    className: 'visually-hidden',
    role: 'status',
    ariaLive: 'polite',
  });
  private status: Status = 'idle';
  private timer?: ReturnType<typeof setTimeout>;

  say(text: string): void {
    this.clear();
    this.node.append(text);
    this.timer = setTimeout(() => this.clear(), CLEAR_MS);
  }

  clear(): void {
    clearTimeout(this.timer);
    this.node.replaceChildren();
  }

  noticeStatus({ status, error }: AgentClient, labels: FirstLabels, reply: () => string): void {
    if (status === this.status) return;
    this.status = status;
    if (status === 'running') this.say(labels.working);
    else if (status === 'waiting') this.say(labels.needsAnswer);
    else this.say(error?.message.slice(0, MAX_ANNOUNCED_CHARACTERS) ?? (reply() || labels.replyEnded));
  }
}
