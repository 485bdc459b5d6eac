import { EventEmitter, once } from 'node:events';

const CALLS = { weather: 'weather', page: 'highlight', delete: 'deleteFile' };

/**
 * What the agent behind every test server does, chosen by the user's last message, and a record of what it saw.
 * `weather` calls a server tool, `page` a page tool, `delete` a server tool that needs approval, `fail` fails
 * once, and `slow` waits in mid-answer for `release()`. Anything else is echoed.
 */
export class Script {
  /** The body of each run request. */
  requests = [];
  /** What the agent or model was given at each turn. */
  turns = [];
  deletions = 0;
  /** If set, an AG-UI agent reports its runs under this id in place of the request's. */
  runId;
  #count = 0;
  #failed = false;
  #signals = new EventEmitter();

  id(prefix) {
    return `${prefix}-${++this.#count}`;
  }

  /** `result` is the text of the tool result that follows the user's message, if there is one yet. */
  next(prompt, result) {
    if (result !== undefined) return { text: ['Result: ', result] };
    if (prompt in CALLS) return { call: { id: this.id('call'), name: CALLS[prompt], args: ['{"target"', ':"Hue"}'] } };
    if (prompt === 'slow') return { text: ['Half', ' and the rest'], pause: once(this.#signals, 'release') };
    if (prompt === 'fail' && !this.#failed) {
      this.#failed = true;
      return { error: 'The model is down' };
    }
    return { text: ['Echo: ', prompt] };
  }

  release() {
    this.#signals.emit('release');
  }
}

export const textOf = (content) =>
  typeof content === 'string' ? content : content.map((part) => part.text ?? '').join('');
