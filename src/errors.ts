/** An error with a stable `code`. Its message names the cause and, where there is one, the fix. */
export class KitError extends Error {
  override readonly name: string = 'KitError';

  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** The message of anything that was thrown. */
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
