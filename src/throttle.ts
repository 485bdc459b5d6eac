/** The least time between two drawings of something that streams. */
export const DRAW_MS = 45;

export interface Throttled {
  /** Runs after the changes that came together if the last run was a while ago, and otherwise when that while is over. */
  request(): void;
  /** Runs now, and frees the next request from waiting. */
  flush(): void;
  cancel(): void;
}

export function throttle(run: () => void, ms: number): Throttled {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let due = false;
  const cancel = (): void => {
    clearTimeout(timer);
    timer = undefined;
    due = false;
  };
  const runIfDue = (): void => {
    if (!due) return;
    due = false;
    run();
  };
  const rest = (): void => {
    timer = setTimeout(() => {
      timer = undefined;
      if (due) rest();
      runIfDue();
    }, ms);
  };
  return {
    request() {
      if (!ms) return run();
      due = true;
      if (timer !== undefined) return;
      rest();
      queueMicrotask(runIfDue);
    },
    cancel,
    flush() {
      cancel();
      run();
    },
  };
}
