export interface KitErrorOptions extends ErrorOptions {
  status?: number;
  retryAfter?: number;
}

/** An error with a stable `code`. Its message names the cause and, where there is one, the fix. */
export class KitError extends Error {
  override readonly name: string = 'KitError';
  /** The HTTP status, if a response caused this. */
  readonly status?: number;
  /** Seconds that the server asked us to wait. */
  readonly retryAfter?: number;

  constructor(
    readonly code: string,
    message: string,
    options: KitErrorOptions = {},
  ) {
    super(message, options);
    this.status = options.status;
    this.retryAfter = options.retryAfter;
  }
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  try {
    return String((error as Error | undefined)?.message ?? error);
  } catch {
    // An object without a prototype has no text.
    return '';
  }
}

/** Anything that was thrown, as a `KitError`. One that already is keeps its own code. */
export const toKitError = (cause: unknown, code: string, lead = ''): KitError =>
  cause instanceof KitError ? cause : new KitError(code, lead + messageOf(cause), { cause });

/** What to say of a failed fetch, unless the browser knows that it is offline. */
export const unlessOffline = (message: string): string =>
  (globalThis.navigator as Navigator | undefined)?.onLine === false
    ? 'You are offline. Reconnect, then retry.'
    : message;
