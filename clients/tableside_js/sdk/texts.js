// Sentences from a game's templates, as the protocol describes them.

/** @import { Data } from "./patch.js" */

/** One pass, so braces in a name are never a placeholder.
 * @param {string} template @param {(field: string) => string} show */
export const fill = (template, show) => template.replace(/\{(\w+)\}/g, (_, field) => show(field));

export class Texts {
  /** @param {Record<string, string>} templates @param {string[]} names By seat. */
  constructor(templates, names = []) {
    this.templates = templates;
    this.names = names;
  }

  /** @param {string[]} items */
  list(items) {
    return items.join(", ");
  }

  /** @param {unknown} value */
  term(value) {
    return value === null ? "" : (this.templates[`term.${value}`] ?? String(value));
  }

  /** @param {string} name @param {unknown} value @returns {string} */
  field(name, value) {
    if (Array.isArray(value)) return this.list(value.map((item) => this.field(name, item)));
    const isSeat = /(^|_)seat$/.test(name) && typeof value === "number";
    return (isSeat && this.names[value]) || this.term(value);
  }

  /** @param {string} template @param {Data} fields */
  fill(template, fields) {
    return fill(template, (name) => (name in fields ? this.field(name, fields[name]) : "…"));
  }

  /** @param {string} key @param {Data} fields @param {string} otherwise */
  say(key, fields = {}, otherwise = "") {
    return key in this.templates ? this.fill(this.templates[key], fields) : otherwise;
  }

  /** @param {Data} prompt */
  prompt(prompt) {
    return this.say(`prompt.${prompt.key}`, prompt.args, prompt.key);
  }

  /** @param {Data} move */
  move(move) {
    return this.say(`move.${move.action}`, move, JSON.stringify(move));
  }

  /** @param {Data} event */
  event(event) {
    return this.say(`event.${event.event}`, event, JSON.stringify(event));
  }
}
