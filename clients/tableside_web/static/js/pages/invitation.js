// Getting people to a table: its link, its QR code, and the seats before the start.

import { linkTo } from "../connection/links.js";
import { startLesson } from "../learning/lesson.js";
import { t } from "../translations/words.js";
import { attempt, copyBox } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { durationOf } from "./clocks.js";

/** @param {Connection} connection @param {string} code */
export function invitation(connection, code) {
  const link = linkTo(connection, `t/${code}`);
  const source = `qr.svg?text=${encodeURIComponent(link)}`;
  return h(
    ".invitation",
    {},
    h("img", { src: source, alt: t("A QR code of the table's link") }),
    h("p", {}, t("Scan to join, or use the code"), h("b.code", {}, code)),
    copyBox(t("The table's link"), link),
  );
}

/** What kind of table it is, where that is not the usual. @param {Data} table */
function pace({ slow, clock, auto_start }) {
  const time = clock && durationOf(clock.seconds);
  const sentences = [
    slow && t("This game is played over days, so you can close this page."),
    slow && clock && t("Each move has a deadline of {time}.", { time }),
    auto_start && t("It starts by itself when every seat is taken."),
  ].filter(Boolean);
  return sentences.length > 0 && h("p.advice", {}, sentences.join(" "));
}

/** @param {TableScene} scene @param {Connection} connection @param {Data} game
 * @param {Child} notice */
export function openTable(scene, connection, game, notice) {
  const { seats, host, code, options, slow } = scene.table;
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
    // Friends who play over days are sent the link, so there it comes first.
    slow && h(".stack.remote-invitation", {}, invitation(connection, code), notice),
    h(
      ".stack",
      {},
      h("ul.seats", {}, rows),
      !slow && notice,
      pace(scene.table),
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
    !slow && invitation(connection, code),
    h(".terms", {}, h("p", {}, scene.texts.say("help.goal")), terms),
  );
}
