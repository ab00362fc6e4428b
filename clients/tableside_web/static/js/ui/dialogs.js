// Questions and notices. A dialog that is dismissed gives null.

import { Refusal } from "../../sdk/refusal.js";
import { explain, t } from "../translations/words.js";
import { build, button, h, render } from "./dom.js";

/**
 * @template T
 * @param {string} title @param {(finish: (answer: T) => void) => Child} content
 * @returns {Promise<T | null>}
 */
export function dialog(title, content, look = "", outlivesPage = false) {
  return new Promise((resolve) => {
    const box = /** @type {HTMLDialogElement} */ (
      build(h("dialog", { class: look, "aria-label": title }))
    );
    /** @param {T | null} answer */
    const finish = (answer) => {
      removeEventListener("hashchange", dismiss);
      box.close();
      box.remove();
      resolve(answer);
    };
    const dismiss = () => finish(null);
    const close = button(t("Close"), dismiss, "quiet");
    render(
      box,
      h("header", {}, h("h2", {}, title), close),
      h(".body", { tabindex: 0 }, content(finish)),
    );
    box.addEventListener("cancel", dismiss);
    // It belongs to the page that it was opened on.
    if (!outlivesPage) addEventListener("hashchange", dismiss);
    document.body.append(box);
    box.showModal();
    /** @type {HTMLElement | null} */ (box.querySelector("input[required]"))?.focus();
  });
}

/** Take away every dialog and toast, as when the device changes hands. */
export function dismissAll() {
  for (const box of document.querySelectorAll("dialog")) box.dispatchEvent(new Event("cancel"));
  document.getElementById("toasts")?.replaceChildren();
}

/** @template T @param {string} title @param {[string, T][]} choices @returns {Promise<T | null>} */
export const pick = (title, choices) => choose(title, "", choices);

/** @template T @param {string} title @param {string} about @param {[string, T][]} choices
 * @returns {Promise<T | null>} */
export function choose(title, about, choices) {
  return dialog(title, (finish) =>
    h(
      ".stack",
      {},
      about && h("p", {}, about),
      choices.map(([label, value]) => button(label, () => finish(value))),
    ),
  );
}

/** Ask before something that is hard to take back.
 * @param {string} title @param {string} consequence @param {string} label Of the button that does it.
 * @returns {Promise<boolean | null>} */
export function confirmFirst(title, consequence, label) {
  return dialog(title, (finish) => [
    h("p", {}, consequence),
    h(
      ".row",
      {},
      button(t("Cancel"), () => finish(false)),
      button(label, () => finish(true), "main"),
    ),
  ]);
}

/** Some text, and a button that copies it. @param {string} label @param {string} value */
export function copyBox(label, value) {
  const copy = (/** @type {Event} */ event) => {
    /** @type {Element} */ (event.currentTarget).parentElement?.querySelector("input")?.select();
    // `navigator.clipboard` needs a secure context, which a LAN address is not.
    if (!document.execCommand("copy")) return;
    // A toast would be behind a dialog.
    /** @type {Element} */ (event.currentTarget).textContent = t("Copied.");
  };
  const field = h("input", { readonly: true, value, "aria-label": label });
  return h(".row", {}, field, button(t("Copy"), copy));
}

/** @param {string} name @param {string} text @param {string} type */
export function saveFile(name, text, type) {
  build(h("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name })).click();
}

/** @param {string} title @param {string} type @param {string} problem With the last answer.
 * @returns {Promise<string | null>} */
export function ask(title, type = "text", problem = "") {
  const input = textBox(title, { type, required: true });
  return dialog(title, (finish) => [
    problem && h("p.warning", { role: "alert" }, problem),
    form(() => finish(input.value), t("OK"), input),
  ]);
}

/** @param {string} label @param {Data} attributes */
export function textBox(label, attributes = {}) {
  const all = { "aria-label": label, autocomplete: "off", ...attributes };
  return /** @type {HTMLInputElement} */ (build(h("input", all)));
}

/** @param {() => unknown} submit @param {string} label @param {Child[]} fields */
export function form(submit, label, ...fields) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h("form.row", { onsubmit }, fields, h("button.button.main", {}, label));
}

/** @param {string} text */
export function toast(text) {
  const note = build(h("p", {}, text));
  document.getElementById("toasts")?.append(note);
  setTimeout(() => note.remove(), 5000);
}

/** Whether it worked. If the server refuses, the person is told. @param {() => unknown} deed */
export async function attempt(deed) {
  try {
    await deed();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(explain(error));
    return false;
  }
}
