// The one kind of error: the server's refusals, and the client's own in the same form.

/** @import { Data } from "./patch.js" */

const PASSING = ["offline", "unavailable", "rate_limited"];

export class Refusal extends Error {
  name = "Refusal";

  /** @param {Data} reply */
  constructor(reply) {
    super(reply.message);
    /** @type {string} */ this.code = reply.code;
    /** @type {Record<string, string>} */ this.translations = reply.translations ?? {};
    /** @type {number | undefined} */ this.retryAfter = reply.retry_after;
  }
}

export const offline = () =>
  new Refusal({ code: "offline", message: "The link broke, so that may not have been done." });

/** Whether a later try may go better. @param {unknown} error @returns {boolean} */
export const isPassing = (error) => error instanceof Refusal && PASSING.includes(error.code);

/** For a `catch`, where nobody needs to be told of a refusal. @param {unknown} error */
export function ignoreRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
}
