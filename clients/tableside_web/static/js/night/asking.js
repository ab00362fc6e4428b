// The questions that a night's pages ask.

import { Refusal } from "../../sdk/refusal.js";
import { oneLine } from "../connection/typed.js";
import { explain, t } from "../translations/words.js";
import { attempt, dialog, form, pick, textBox } from "../ui/dialogs.js";
import { build, button, h, render } from "../ui/dom.js";
import { nameOf } from "./facts.js";

const MANY = 12;

/** @typedef {[unknown, string, () => unknown]} Choice Whether it is possible, its label, its deed. */

/** @param {string} title @param {Choice[]} choices */
export async function offer(title, choices) {
  const possible = choices.filter(([isPossible]) => isPossible);
  const chosen = await pick(
    title,
    possible.map(([, label, deed]) => [label, deed]),
  );
  if (chosen) await attempt(chosen);
}

/** Why the server refused, or "". In a dialog, a toast would be hidden. @param {() => unknown} deed */
export async function refusalOf(deed) {
  try {
    await deed();
    return "";
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return explain(error);
  }
}

/** It stays open, with what was typed, until the deed has worked.
 * @param {string} title @param {string} label Of its button. @param {Data} attributes Of its box.
 * @param {(text: string) => unknown} deed */
export function askFor(title, label, attributes, deed) {
  const input = textBox(title, { required: true, ...attributes });
  const problem = build(h("p.warning", { role: "alert" }));
  return dialog(title, (finish) => {
    const submit = async () => {
      const text = oneLine(input.value);
      problem.textContent = text ? await refusalOf(() => deed(text)) : t("Type something first.");
      if (!problem.textContent) finish(true);
    };
    return [form(submit, label, input), problem];
  });
}

/** @param {string} name */
export const plain = (name) => name.normalize("NFKC").toLowerCase().trim();

/** A box that narrows a long list of guests. @param {() => void} redraw */
export function guestFinder(redraw) {
  const label = t("Find a name");
  const box = textBox(label, { type: "search", placeholder: label, oninput: redraw });
  return {
    /** @param {Data[]} guests */
    box: (guests) => (guests.length > MANY || box.value !== "") && box,
    /** @param {Data[]} guests */
    found: (guests) => guests.filter((guest) => plain(guest.label).includes(plain(box.value))),
  };
}

/** @param {string} title @param {string} advice @param {Data[]} guests
 * @returns {Promise<Data | null>} */
export function pickGuest(title, advice, guests) {
  const list = build(h(".stack"));
  return dialog(title, (finish) => {
    const draw = () => {
      const found = finder.found(guests);
      render(
        list,
        found.map((guest) => button(nameOf(guest), () => finish(guest))),
        found.length === 0 && h("p", {}, t("There is nobody to choose.")),
      );
    };
    const finder = guestFinder(draw);
    draw();
    return [advice && h("p", {}, advice), finder.box(guests), list];
  });
}
