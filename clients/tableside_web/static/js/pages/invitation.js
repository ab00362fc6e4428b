// Getting people to a table: its link, its QR code, and the seats before the start.

import { startLesson } from "../learning/lesson.js";
import { t } from "../translations/words.js";
import { attempt, toast } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";

/** @param {Connection} connection @param {string} code */
export function invitation(connection, code) {
  // A link to localhost is no use to a guest.
  const local = /^(localhost|127\.|\[::1\])/.test(location.hostname);
  const link = new URL(`t/${code}`, (local && connection.greeted.address) || location.href).href;
  const source = `qr.svg?text=${encodeURIComponent(link)}`;
  const field = h("input", { readonly: true, value: link, "aria-label": t("The table's link") });
  const copy = (/** @type {Event} */ event) => {
    /** @type {Element} */ (event.currentTarget).parentElement?.querySelector("input")?.select();
    // `navigator.clipboard` needs a secure context, which a LAN address is not.
    if (document.execCommand("copy")) toast(t("Copied."));
  };
  return h(
    ".invitation",
    {},
    h("img", { src: source, alt: t("A QR code of the table's link") }),
    h("p", {}, t("Scan to join, or use the code"), h("b.code", {}, code)),
    h(".row", {}, field, button(t("Copy"), copy)),
  );
}

/** @param {TableScene} scene @param {Connection} connection @param {Data} game */
export function openTable(scene, connection, game) {
  const { seats, host, code, options } = scene.table;
  const hosting = scene.you === host;
  /** @param {string} label @param {string} type @param {Data} fields */
  const does = (label, type, fields = {}, look = "") =>
    hosting && button(label, () => attempt(() => connection.request(type, fields)), look);
  const rows = scene.names.map((name, seat) => {
    const away = seats[seat] && !seats[seat].bot && !connection.connected[seat];
    const note = h("small", {}, seat === host ? t("host") : away && t("away"));
    const remove = seat !== host && does(t("Remove"), "free_seat", { seat }, "quiet");
    if (seats[seat]) return h("li", {}, scene.tag(seat), note, remove);
    const bots = [
      does(t("Add a bot"), "add_bot"),
      does(t("Easy"), "add_bot", { level: "easy" }, "quiet"),
      does(t("Hard"), "add_bot", { level: "hard" }, "quiet"),
    ];
    return h("li", {}, h("span.tag", {}, name), note, bots);
  });
  const terms = Object.entries(options).map(([name, value]) =>
    h("p", {}, scene.texts.say(`option.${name}`, {}, name), " ", h("b", {}, scene.term(value))),
  );
  const full = !seats.includes(null);
  const learn = () => attempt(() => startLesson(connection, game.id));
  return h(
    ".open-table",
    {},
    h(
      ".stack",
      {},
      h("ul.seats", {}, rows),
      full && does(t("Start the game"), "start", {}, "main"),
      game.lesson &&
        scene.you !== null &&
        button(t("Learn to play (your seat is kept)"), learn, hosting ? "" : "main"),
      h(
        ".row",
        {},
        seats.length < game.max_seats &&
          does(t("One more seat"), "resize", { seats: seats.length + 1 }),
        seats.length > game.min_seats &&
          !full &&
          does(t("One seat fewer"), "resize", { seats: seats.length - 1 }),
      ),
    ),
    invitation(connection, code),
    h(".terms", {}, h("p", {}, scene.texts.say("help.goal")), terms),
  );
}
