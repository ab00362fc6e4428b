// The box for a move's open fields. Its inputs are kept from one drawing to the next, so nothing
// that happens at the table disturbs the typing.

import { blanked, openFields, tidyText, wholeNumber } from "../kit/open-moves.js";
import { language, t } from "../translations/words.js";
import { build, h, render } from "../ui/dom.js";

// Safari ends a composition before it sends the Enter that ended it, and gives that this code.
const IME_KEY = 229;

/** @param {Data} field */
function limits({ kind, min, max }) {
  const ends = { min: min.toLocaleString(language()), max: max.toLocaleString(language()) };
  if (kind === "number") return t("{min} to {max}", ends);
  if (min === max) return t("Length: {max}", ends);
  return min > 1 ? t("{min} to {max} characters", ends) : t("Up to {max} characters", ends);
}

/** It is null if it does not fit. @param {Data} field @param {string} typed */
function read({ kind, min, max }, typed) {
  const value = kind === "number" ? wholeNumber(typed) : tidyText(typed);
  const size = typeof value === "string" ? [...value].length : value;
  return size !== null && min <= size && size <= max ? value : null;
}

export class AnswerBox {
  #element = build(h("form.answer-box", { novalidate: true }));
  /** @type {Map<string, string>} By the prompt's key and the field. */ #typed = new Map();
  /** @type {{scene: TableScene, prompt: Data, move: Data} | null} */ #shown = null;
  #problem = "";

  /** @param {(move: Data) => void} onAnswer */
  constructor(onAnswer) {
    this.onAnswer = onAnswer;
    this.#element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
  }

  /** @param {TableScene} scene @param {Data} prompt @param {Data} move A listed one. */
  draw(scene, prompt, move) {
    const old = this.#shown;
    if (old && (old.prompt.key !== prompt.key || old.move.action !== move.action))
      this.#problem = "";
    this.#shown = { scene, prompt, move };
    this.#render();
    return this.#element;
  }

  /** Fill it in. @param {Data} prompt @param {Data} move */
  put(prompt, move) {
    for (const name of openFields(prompt, move))
      this.#typed.set(`${prompt.key} ${name}`, String(move[name]));
    this.refuse("");
  }

  /** @param {string} problem */
  refuse(problem) {
    this.#problem = problem;
    this.#render();
  }

  /** Empty it of a move that has been made, but not of what has been typed since.
   * @param {Data} prompt @param {Data} move */
  clear(prompt, move) {
    for (const name of openFields(prompt, move)) {
      const key = `${prompt.key} ${name}`;
      if (read(prompt.open[name], this.#typed.get(key) ?? "") === move[name])
        this.#typed.delete(key);
    }
    this.refuse("");
  }

  focus() {
    this.#inputs[0]?.focus();
  }

  get #inputs() {
    return [...this.#element.querySelectorAll("input")];
  }

  #render() {
    if (!this.#shown) return;
    const { scene, prompt, move } = this.#shown;
    const names = openFields(prompt, move);
    const gapped = blanked(prompt, move);
    const sentence = scene.texts.move(gapped);
    const title = (/** @type {string} */ name) =>
      names.length > 1 ? scene.term(name).replaceAll("_", " ") : sentence;
    const send = {
      "data-actions": move.action,
      // The box keeps the focus, and a phone its keyboard, in case the answer is refused.
      onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
    };
    render(
      this.#element,
      names.length > 1 && h("p", {}, sentence),
      names.map((name) => this.#field(prompt, name, title(name), move.action)),
      h("button.button.main", send, scene.say(`button.${move.action}`, gapped) || t("Send")),
      h("p.warning", { role: "alert" }, this.#problem),
    );
    for (const input of this.#inputs) {
      const typed = this.#typed.get(input.name) ?? "";
      if (input.value !== typed) input.value = typed;
    }
  }

  /** @param {Data} prompt @param {string} name @param {string} title @param {string} action */
  #field(prompt, name, title, action) {
    const [field, key] = [prompt.open[name], `${prompt.key} ${name}`];
    const length = field.kind === "text" ? [...tidyText(this.#typed.get(key) ?? "")].length : 0;
    const input = h("input", {
      name: key,
      // Some phones' number pads have no minus sign.
      inputmode: field.kind === "number" && field.min >= 0 ? "numeric" : "text",
      enterkeyhint: "send",
      autocomplete: "off",
      dir: "auto",
      "aria-invalid": this.#problem !== "" && "true",
      "data-actions": action,
      oninput: (/** @type {Event} */ { target }) => {
        this.#typed.set(key, /** @type {HTMLInputElement} */ (target).value);
        this.refuse("");
      },
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#onKey(event),
    });
    const count = { class: length > field.max ? "warning" : "", "aria-hidden": "true" };
    return h(
      "label",
      { "data-key": key },
      h(
        "span",
        {},
        h("b", {}, title),
        " ",
        h("span.hint", {}, limits(field)),
        length > 0 && h("span.length", count, `${length}/${field.max}`),
      ),
      input,
    );
  }

  /** Enter is taken here, since the browser would make it a tap on a button that may be resting.
   * @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key !== "Enter" || event.isComposing || event.keyCode === IME_KEY) return;
    event.preventDefault();
    const inputs = this.#inputs;
    const next = inputs[inputs.indexOf(/** @type {HTMLInputElement} */ (event.target)) + 1];
    if (next && !next.value) next.focus();
    else if (!event.repeat) this.#submit();
  }

  #submit() {
    if (!this.#shown) return;
    const { prompt, move } = this.#shown;
    const answer = { ...move };
    for (const [index, name] of openFields(prompt, move).entries()) {
      const [field, input] = [prompt.open[name], this.#inputs[index]];
      answer[name] = read(field, input.value);
      if (answer[name] !== null) continue;
      input.focus();
      return this.refuse(
        field.kind === "number"
          ? t("Give a whole number from {min} to {max}.", field)
          : t("Give a text of {min} to {max} characters.", field),
      );
    }
    this.refuse("");
    this.onAnswer(answer);
  }
}
