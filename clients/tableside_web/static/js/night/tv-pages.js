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

/** Show one page of each such list. @param {Element} root @param {number} turn It only rises. */
export function turnPages(root, turn) {
  for (const part of root.querySelectorAll(".tv-paged")) {
    const list = /** @type {HTMLElement} */ (part.querySelector(".tv-items"));
    const items = /** @type {HTMLElement[]} */ ([...list.children]);
    const room = list.clientHeight;
    const tops = [0];
    const pages = items.map(({ offsetTop, offsetHeight }) => {
      const top = tops[tops.length - 1];
      // Offsets are rounded, so a row that just fits may seem a pixel too tall.
      if (offsetTop > top && offsetTop + offsetHeight - top > room + 2) tops.push(offsetTop);
      return tops.length - 1;
    });
    const page = turn % tops.length;
    list.style.transform = `translateY(${-tops[page]}px)`;
    for (const [index, item] of items.entries())
      item.style.visibility = pages[index] === page ? "" : "hidden";
    const folio = /** @type {Element} */ (part.querySelector(".folio"));
    folio.textContent = tops.length > 1 ? `${page + 1} / ${tops.length}` : "";
  }
}
