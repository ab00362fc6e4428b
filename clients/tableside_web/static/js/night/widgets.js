// Small things that several of a night's pages draw.

import { linkTo } from "../connection/links.js";
import { icon } from "../kit/icons.js";
import { MOST_SIDE_BY_SIDE } from "../kit/marks.js";
import { seatNames, t } from "../translations/words.js";
import { attempt } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";

/** @param {Data} game */
export const cover = (game) =>
  game.cover ? h("img.night-cover", { src: game.cover, alt: "" }) : h("span.night-cover");

/** A button whose refusal is told. @param {string} label @param {() => unknown} deed */
export const doing = (label, deed, look = "") => button(label, () => attempt(deed), look);

/** @param {string} label @param {string} href @param {Data} more */
export const linkButton = (label, href, look = "", more = {}) =>
  h("a.button", { href, class: look, "data-key": label, ...more }, label);

/** @param {string} code */
export const tvButton = (code, look = "") =>
  linkButton(t("Open the TV page"), `#${code}/tv`, look, { target: "_blank" });

/** @param {Connection} connection @param {string} code */
export const nightLink = (connection, code) => linkTo(connection, `#${code}`);

/** The QR code, and what to type for those who can't scan it.
 * @param {Connection} connection @param {string} code */
export function wayIn(connection, code) {
  const src = `qr.svg?text=${encodeURIComponent(nightLink(connection, code))}`;
  const address = linkTo(connection, ".").replace(/^http:\/\/|\/$/g, "");
  return h(
    ".way-in",
    {},
    h("img", { src, alt: t("A QR code of the night's link") }),
    h(
      "p",
      {},
      h("span", {}, t("Scan to join, or open")),
      h("b.address", {}, address),
      h("span", {}, t("and type the code")),
      h("b.code", {}, code.replace(/...(?=.)/g, "$& ")),
    ),
  );
}

/** Who sits at a table, with their scores. At the end, the best come first.
 * @param {Data} table @param {string | null} you */
export function seatList({ seats, invited, result, scores, points }, you = null) {
  const known = result ? result.scores : scores;
  // Some games keep no score at all.
  const shown = known?.some(Boolean) && known;
  const rows = seatNames(seats).map((name, seat) => ({
    name,
    seat,
    won: Boolean(result?.winners.includes(seat)),
    resigned: Boolean(result?.resigned?.includes(seat)),
  }));
  if (result)
    rows.sort(
      (one, other) =>
        +other.won - +one.won ||
        +one.resigned - +other.resigned ||
        result.scores[other.seat] - result.scores[one.seat],
    );
  const items = rows.map(({ name, seat, won, resigned }) => {
    const isCalled = !result && invited.includes(seat);
    const isYou = you && seats[seat]?.guest === you;
    const looks = [won && "won", isYou && "own", !seats[seat] && "is-free", isCalled && "called"];
    const earned = points?.[seat] ?? null;
    return h(
      "li",
      { class: looks.filter(Boolean).join(" ") },
      h("bdi", {}, name),
      won && [icon("star"), h("span.spoken", {}, t("winner"))],
      seats[seat]?.bot && icon("bot"),
      h("small", {}, isCalled && t("called"), resigned && t("resigned")),
      shown && h("b", {}, shown[seat]),
      earned !== null && h("span.earned", { title: t("Towards the standings") }, `+${earned}`),
    );
  });
  return h(
    "ul.night-seats",
    { class: items.length > MOST_SIDE_BY_SIDE ? "in-columns" : "" },
    items,
  );
}

/** Long lists show their beginnings, until the rest is asked for. */
export class Folds {
  /** @type {Set<string>} */ #opened = new Set();

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /** The items to show, and a button for the rest.
   * @template T @param {string} name @param {T[]} items @param {number} most
   * @returns {[T[], Child]} */
  cut(name, items, most) {
    if (items.length <= most) return [items, null];
    const isOpen = this.#opened.has(name);
    const toggle = () => {
      if (!this.#opened.delete(name)) this.#opened.add(name);
      this.redraw();
    };
    const label = isOpen ? t("Show fewer") : t("Show all {count}", { count: items.length });
    return [
      isOpen ? items : items.slice(0, most),
      button(label, toggle, "quiet", { "data-key": name }),
    ];
  }
}

/** @param {string} key @param {string} title @param {Child} aside @param {Child[]} content */
export const section = (key, title, aside, ...content) =>
  h(
    "section.night-part",
    { "data-key": key, class: `for-${key}`, "aria-label": title },
    h("header", {}, h("h2", {}, title), aside),
    content,
  );
