/** Waits that can all be cut short, so that no timer keeps a finished script alive. */
export class Waits {
  /** @type {Set<() => void>} */ #wakers = new Set();
  #areOver = false;

  /** @param {number} [ms] Without it, only `wake` and `end` end the wait. @returns {Promise<void>} */
  wait(ms) {
    return new Promise((resolve) => {
      if (this.#areOver) return resolve();
      const wake = () => {
        clearTimeout(timer);
        this.#wakers.delete(wake);
        resolve();
      };
      const timer = ms === undefined ? undefined : setTimeout(wake, ms);
      this.#wakers.add(wake);
    });
  }

  wake() {
    for (const wake of this.#wakers) wake();
  }

  /** Later waits end at once, too. */
  end() {
    this.#areOver = true;
    this.wake();
  }
}
