// Moves with a field that the player fills in, and how what they type there is read.

import { oneLine } from "../connection/typed.js";

// A separator must have three digits after it, so that 1.5 is never taken for 15.
const WHOLE = /^[+-]?(\d+|[1-9]\d{0,2}([,.'’_、。])(\d{2,3}\2)*\d{3})$/;

/** @param {Data} prompt @param {Data} move */
export const openFields = (prompt, move) =>
  Object.keys(move).filter((field) => prompt.open?.[field]);

/** The move with a gap for each open field. @param {Data} prompt @param {Data} move
 * @returns {Data} */
export function blanked(prompt, move) {
  const gaps = openFields(prompt, move).map((field) => [field, "…"]);
  return { ...move, ...Object.fromEntries(gaps) };
}

/** It is the same for moves that differ only in what is typed.
 * @param {Data} prompt @param {Data} move */
export const shapeOf = (prompt, move) =>
  JSON.stringify(Object.entries(blanked(prompt, move)).sort());

/** @param {string} typed @returns {number | null} */
export function wholeNumber(typed) {
  const text = typed
    .normalize("NFKC")
    .replace(/[\s\p{Cf}]/gu, "")
    // The last of these is what a Japanese keyboard's hyphen types.
    .replace(/^[−‐–ー]/, "-");
  return WHOLE.test(text) ? Number(text.replace(/[^\d-]/g, "")) || 0 : null;
}

/** Nearly as the server will tidy it. @param {string} typed */
export const tidyText = (typed) =>
  oneLine(typed.replace(/[\p{Bidi_Control}\u200b]/gu, "")).normalize("NFC");
