import { choice } from '../../src/choice.js';
import { KitError, messageOf } from '../../src/errors.js';
import { type JsonObject, plain } from '../../src/json/values.js';
import { MAX_WIDGET_HEIGHT } from '../../src/limits.js';
import type { McpAppFrame } from './mcp-app-frame.js';

function readHeight(value: number | undefined): number | undefined {
  if (value == null || value > 0) return Number(value) || undefined;
  throw new KitError('INVALID_SETTING', 'max-height takes a number of pixels above 0, with no unit.');
}

/** The frame's settings that can be wrong. A wrong one is reported once, and its default is used. */
export class FrameSettings {
  private readonly reported = new Set<string>();

  constructor(
    private readonly frame: McpAppFrame,
    private readonly report: (message: string) => void,
  ) {}

  get isLazy(): boolean {
    return this.read('loading', (value) => choice('loading', value, ['eager', 'lazy'])) === 'lazy';
  }

  get maxHeight(): number {
    return this.read('maxHeight', readHeight) ?? MAX_WIDGET_HEIGHT;
  }

  get hostContext(): JsonObject {
    return this.read('hostContext', plain) ?? {};
  }

  get viewState(): JsonObject | null {
    return this.read('viewState', plain) ?? null;
  }

  private read<Name extends keyof McpAppFrame, T>(name: Name, check: (value: McpAppFrame[Name]) => T): T | undefined {
    try {
      return check(this.frame[name]);
    } catch (error) {
      const message = error instanceof KitError ? error.message : `${name} cannot be used: ${messageOf(error)}`;
      // A listener may change the frame, which must not happen in mid-render.
      if (!this.reported.has(message)) queueMicrotask(() => this.report(message));
      this.reported.add(message);
      return undefined;
    }
  }
}
