// One reader's queue of updates. It is no generator, which would hear nothing until it was read.

import { Waits } from "./waits.js";

/** @import { Data } from "./patch.js" */

export class Updates {
  /** @type {Data[]} */ #queue = [];
  /** @type {Error | undefined} */ #error;
  #isOver = false;
  #forMore = new Waits();
  #onEnd;

  /** @param {() => void} onEnd */
  constructor(onEnd) {
    this.#onEnd = onEnd;
  }

  /** @param {Data} update */
  add(update) {
    this.#queue.push(update);
    this.#forMore.wake();
  }

  /** @param {Error} [error] It is thrown after what is queued has been read. */
  end(error) {
    [this.#isOver, this.#error] = [true, error];
    this.#forMore.end();
    this.#onEnd();
  }

  /** @returns {Promise<IteratorResult<Data>>} */
  async next() {
    while (!this.#queue.length && !this.#isOver) await this.#forMore.wait();
    const value = this.#queue.shift();
    if (value) return { value, done: false };
    if (this.#error) throw this.#error;
    return { value: undefined, done: true };
  }

  return() {
    this.#queue = [];
    this.end();
    return this.next();
  }

  [Symbol.asyncIterator]() {
    return this;
  }
}
