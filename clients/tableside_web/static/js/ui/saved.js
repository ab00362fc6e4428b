// What this browser remembers. Where storage is forbidden, it lasts until the page closes.

import { tidyName } from "../connection/typed.js";

const KEY = "tableside";

/** The server would refuse half an emoji, or anything huge. @param {unknown} value */
const canBeSent = (value) =>
  typeof value === "string" && value.length < 10_000 && !/\p{Cs}/u.test(value);

/** @param {Data | undefined} stored */
const isPlayer = (stored) => canBeSent(stored?.token) && Boolean(tidyName(stored?.name));

/** Whatever is stored, what comes back can be used, so that nothing locks a browser out.
 * @param {Data} stored */
function usable(stored) {
  return {
    ...stored,
    name: tidyName(stored.name),
    tokens: Array.isArray(stored.tokens) ? stored.tokens.filter(canBeSent) : [],
    password: canBeSent(stored.password) ? stored.password : undefined,
    tipsSeen: Array.isArray(stored.tipsSeen) ? stored.tipsSeen : [],
    resultsSeen: Array.isArray(stored.resultsSeen) ? stored.resultsSeen : [],
    answered: Array.isArray(stored.answered) ? stored.answered : [],
    mutedPeople: Array.isArray(stored.mutedPeople) ? stored.mutedPeople : [],
    partner: isPlayer(stored.partner) ? stored.partner : undefined,
    lang: ["en", "ja"].includes(stored.lang) ? stored.lang : undefined,
    theme: ["light", "dark"].includes(stored.theme) ? stored.theme : undefined,
  };
}

function load() {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return {};
  }
}

/** @type {Data} Also `muted`, `hasty`, `noTips`, `botLevel`, `farewell`, `wantsPush`, `pushTold`,
 * `asked`, `keyOffered` and `notifyOffered`. */
export const saved = usable(load());

/** @param {Data} changes */
export function save(changes) {
  // Read again first, so that one tab never drops a token that another has just saved.
  Object.assign(saved, usable({ ...saved, ...load(), ...changes }));
  try {
    localStorage.setItem(KEY, JSON.stringify(saved));
  } catch {
    // Nothing to be done, and the game can still be played.
  }
}
