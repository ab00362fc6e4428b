// Nobody can scroll a TV, so a list that doesn't fit is shown a page at a time.

import { h } from "../ui/dom.js";

/** @param {string} look @param {string} title @param {Child[]} items */
export const paged = (look, title, items) =>
  h(
    "section.tv-paged",
    { class: look, "data-key": look.split(" ")[0] },
    h("header", {}, h("h2", {}, title), h("span.folio")),
    h(".tv-window", {}, h(".tv-items", {}, items)),
  );

/** @param {number[][]} spans Each item's top and bottom. @param {number} room */
function pageTops(spans, room) {
  const end = Math.max(0, ...spans.map(([, bottom]) => bottom));
  // The last page begins early enough to be full.
  const last = spans.find(([top]) => end - top <= room)?.[0] ?? end;
  const tops = [0];
  for (const [top, bottom] of spans) {
    const begun = tops[tops.length - 1];
    if (top > begun && bottom - begun > room) tops.push(Math.min(top, last));
  }
  return tops;
}

/** Show one page of each such list. @param {Element} root @param {number} turn It only rises. */
export function turnPages(root, turn) {
  for (const part of root.querySelectorAll(".tv-paged")) {
    const list = /** @type {HTMLElement} */ (part.querySelector(".tv-items"));
    const items = /** @type {HTMLElement[]} */ ([...list.children]);
    const spans = items.map(({ offsetTop, offsetHeight }) => [offsetTop, offsetTop + offsetHeight]);
    // Offsets are rounded, so a row that just fits may seem a pixel too tall.
    const room = list.clientHeight + 2;
    const tops = pageTops(spans, room);
    const page = turn % tops.length;
    list.style.transform = `translateY(${-tops[page]}px)`;
    for (const [index, [top, bottom]] of spans.entries()) {
      const isOnPage = top === tops[page] || (top > tops[page] && bottom - tops[page] <= room);
      items[index].style.visibility = isOnPage ? "" : "hidden";
    }
    const folio = /** @type {Element} */ (part.querySelector(".folio"));
    folio.textContent = tops.length > 1 ? `${page + 1} / ${tops.length}` : "";
  }
}
