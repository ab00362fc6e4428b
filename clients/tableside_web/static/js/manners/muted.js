// The people whose chat this browser hides. They are known by `who`, since names can be copied.

import { save, saved } from "../ui/saved.js";

const MOST_REMEMBERED = 300;

/** @param {Data} person A line of chat, or a spectator. @returns {boolean} */
export const isMuted = ({ who }) => Boolean(who) && saved.mutedPeople.includes(who);

/** @param {Data} person */
export function toggleMuted(person) {
  const others = saved.mutedPeople.filter((/** @type {string} */ who) => who !== person.who);
  const all = isMuted(person) ? others : [person.who, ...others];
  save({ mutedPeople: all.slice(0, MOST_REMEMBERED) });
}
