// Keeping the screen on. Browsers allow it only at https and localhost addresses.

/** It lasts until the signal aborts. @param {AbortSignal} signal */
export function stayAwake(signal) {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  const ask = async () => {
    if (signal.aborted || document.visibilityState !== "visible") return;
    // A phone that is saving its battery refuses.
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    if (signal.aborted) lock?.release();
  };
  // The browser drops the lock whenever the tab is hidden.
  document.addEventListener("visibilitychange", ask, { signal });
  signal.addEventListener("abort", () => lock?.release());
  ask();
}
