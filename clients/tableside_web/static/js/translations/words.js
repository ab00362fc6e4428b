// The client's own words. The games' come from the server.

import { fill } from "../../sdk/texts.js";
import { seatLabel } from "../connection/typed.js";
import { saved } from "../ui/saved.js";
import { JAPANESE } from "./japanese.js";
import { JAPANESE_MANNERS } from "./japanese-manners.js";
import { JAPANESE_NIGHT } from "./japanese-night.js";
import { JAPANESE_PARTY } from "./japanese-party.js";

const japanese = { ...JAPANESE, ...JAPANESE_MANNERS, ...JAPANESE_NIGHT, ...JAPANESE_PARTY };

// Asked once, since it is slow and every sentence needs it.
const usual =
  navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => /^(en|ja)$/.test(tag)) ?? "en";

/** @returns {string} */
export const language = () => saved.lang ?? usual;

/** @param {string} english @param {Data} fields */
export function t(english, fields = {}) {
  const template = (language() === "ja" && japanese[english]) || english;
  return fill(template, (field) => String(fields[field]));
}

/** @param {string[]} items */
export const listed = (items) => items.join(language() === "ja" ? "、" : ", ");

/** @param {number} time In Unix milliseconds. */
export const dayOf = (time) =>
  new Date(time).toLocaleDateString(language(), { month: "short", day: "numeric" });

/** @param {number} time In Unix milliseconds. */
export const dayAndTimeOf = (time) =>
  `${dayOf(time)} ${new Date(time).toLocaleTimeString(language(), { timeStyle: "short" })}`;

/** What to call each seat. A bot is named in the reader's language, unless someone has that name.
 * @param {(Data | null)[]} seats */
export function seatNames(seats) {
  const labels = seats.map((seat) => (seat ? seatLabel(seat) : t("(free)")));
  return labels.map((label, seat) => {
    const number = seats[seat]?.bot && /^Bot (\d+)$/.exec(label)?.[1];
    const translated = number ? t("Bot {number}", { number }) : label;
    return labels.includes(translated) ? label : translated;
  });
}

/** Word a refusal. @param {Data} error @returns {string} */
export function explain(error) {
  if (["offline", "closed", "signed_out"].includes(error.code))
    return t("The server is out of reach, so that may not have been done.");
  if (error.code === "stale_prompt")
    return t("The table changed first, so your move was not made.");
  if (language() === "en") return error.message;
  return error.translations[language()] ?? t("That was refused: {why}", { why: error.message });
}
