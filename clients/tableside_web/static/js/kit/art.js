// A game's pictures. Each is a `<symbol id="art-NAME">` in one of its board's SVG sheets.

import { build, svg } from "../ui/dom.js";

/** @param {string} name */
export const hasArt = (name) => document.getElementById(`art-${name}`) !== null;

/** Draw the first of these names that has a picture, since a host's pack may add new names.
 * @param {string[]} names @returns {Sketch | null} */
export function art(...names) {
  const name = names.find(hasArt);
  const frame = { class: "art", "aria-hidden": "true", "data-key": `art-${name}` };
  return name ? svg("svg", frame, svg("use", { href: `#art-${name}` })) : null;
}

/** Fetch sheets into one element for the page. Only XMLHttpRequest may parse them, since the
 * page's policy forbids making markup from strings. @param {string[]} addresses */
export async function fetchSheets(addresses) {
  /** @param {string} address @returns {Promise<Element>} */
  const fetched = (address) =>
    new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open("GET", address);
      request.onloadend = () =>
        request.responseXML
          ? resolve(request.responseXML.documentElement)
          : reject(new Error(`${address} is missing, or is not SVG.`));
      request.send();
    });
  const holder = build(svg("svg", { class: "art-sheets", "aria-hidden": "true" }));
  holder.append(...(await Promise.all(addresses.map(fetched))));
  return holder;
}
