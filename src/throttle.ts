export interface Throttled {
  /** Runs now if the last run was a while ago, and otherwise when that while is over. */
  request(): void;
  /** Runs now, and lets the next request run at once too. */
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
  const request = (): void => {
    due = timer !== undefined;
    if (due) return;
    if (ms) {
      timer = setTimeout(() => {
        timer = undefined;
        if (due) request();
      }, ms);
    }
    run();
  };
  return {
    request,
    cancel,
    flush() {
      cancel();
      run();
    },
  };
}
