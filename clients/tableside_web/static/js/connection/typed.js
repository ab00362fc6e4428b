// What people type: codes, names and chat, read as the specification reads them.

export const MAX_NAME = 32;
export const CODE_LENGTH = 6;
export const NIGHT_CODE_LENGTH = 9;

/** The field of `hello` that takes this code, if it is a device code or a recovery key.
 * @param {string} code In its normal form. */
export function secretField(code) {
  return { [2 * CODE_LENGTH]: "device_code", [4 * CODE_LENGTH]: "recovery_key" }[code.length];
}

/** A code in any case or width, however it is parted, or out of a table's link.
 * @param {string} typed */
export function normalCode(typed) {
  const text = unescaped(typed).normalize("NFKC");
  const linked = /^.*(?:\/t\/|#)([^/?#&\s]+)/is.exec(text)?.[1];
  // The last of these is what a Japanese keyboard's hyphen types.
  return (linked ?? text).replace(/[^\p{L}\p{N}]|ー/gu, "").toUpperCase();
}

/** @param {string} text */
function unescaped(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Each run of spaces, tabs and line ends becomes one space. Half an emoji can't be sent.
 * @param {string} typed */
export function oneLine(typed) {
  return typed
    .replace(/\p{Cs}/gu, "")
    .replace(/[\s\p{Cc}]+/gu, (run) => (run === "\u3000" ? run : " "))
    .trim();
}

/** A name that the server will take, or "". @param {unknown} typed */
export function tidyName(typed) {
  return typeof typed === "string" ? [...oneLine(typed)].slice(0, MAX_NAME).join("").trim() : "";
}

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Someone's words, which can't change the direction of the text around them.
 * @param {string} words */
export function isolated(words) {
  const text = words.replace(/\p{Bidi_Control}/gu, "");
  return RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;
}

/** Older servers, and the history that they wrote, have no `label`. @param {Data} seat */
export const seatLabel = (seat) => isolated(seat.label ?? seat.name).trim() || "?";
