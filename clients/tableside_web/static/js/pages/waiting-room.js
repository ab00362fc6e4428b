// A table before the start: who sits where, and on what terms.

import { MOST_SIDE_BY_SIDE } from "../kit/marks.js";
import { startLesson } from "../learning/lesson.js";
import { removePerson, sitAt, startGame, swapTwo } from "../manners/seating.js";
import { programsToInvite } from "../programs/inviting.js";
import { isProgram } from "../programs/programs.js";
import { teamChoice, teamsAndStart } from "../teams/choosing.js";
import { t } from "../translations/words.js";
import { attempt } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { durationOf } from "./clocks.js";
import { invitation } from "./invitation.js";

/** @typedef {import("./table.js").TablePage} TablePage */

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

/** A button that only the host has.
 * @param {TablePage} page @param {string} label @param {string} type @param {Data} fields */
const hostButton = ({ isHost, connection }, label, type, fields = {}, look = "") =>
  isHost && button(label, () => attempt(() => connection.request(type, fields)), look);

/** @param {TablePage} page @param {number} seat */
function seatRow(page, seat) {
  const { scene, connection, isHost, forTv } = page;
  const { seats, host, invited } = scene.table;
  const isPerson = seats[seat]?.bot === false;
  const notes = [
    seat === host && t("host"),
    invited?.includes(seat) ? t("hasn't answered") : !connection.connected[seat] && t("away"),
  ];
  const note = h(
    "small",
    {},
    isPerson && notes.filter(Boolean).join(" · "),
    isProgram(seats[seat]) && t("program"),
  );
  const about =
    seats[seat]?.program && h("small.program-note", { dir: "auto" }, seats[seat].program);
  const canSit = !isPerson && (scene.you !== null || !seats[seat]) && !forTv;
  const sit =
    canSit &&
    connection.has("seating") &&
    button(t("Sit here"), () => attempt(() => sitAt(connection, seat)), "quiet");
  /** @type {Child} */
  let more = [
    hostButton(page, t("Add a bot"), "add_bot"),
    hostButton(page, t("Easy"), "add_bot", { level: "easy" }, "quiet"),
    hostButton(page, t("Hard"), "add_bot", { level: "hard" }, "quiet"),
  ];
  if (isPerson) {
    const remove = () => attempt(() => removePerson(scene, connection, seat));
    more = isHost && seat !== host && seat !== scene.you && button(t("Remove"), remove, "quiet");
  } else if (seats[seat]) more = hostButton(page, t("Remove"), "free_seat", { seat }, "quiet");
  const tag = seats[seat] ? scene.tag(seat) : h("span.tag", {}, scene.names[seat]);
  return h("li", {}, tag, note, h("span.deeds", {}, teamChoice(page, seat), sit, more), about);
}

/** @param {TablePage} page */
function arranging(page) {
  const { scene, connection, game, isHost } = page;
  const { seats } = scene.table;
  const canMove = isHost && connection.has("seating") && seats.filter(Boolean).length > 1;
  return h(
    ".row.arranging",
    {},
    seats.length < game.max_seats &&
      hostButton(page, t("One more seat"), "resize", { seats: seats.length + 1 }),
    seats.length > game.min_seats &&
      seats.includes(null) &&
      hostButton(page, t("One seat fewer"), "resize", { seats: seats.length - 1 }),
    canMove && [
      button(t("Swap two seats"), () => attempt(() => swapTwo(scene, connection))),
      hostButton(page, t("Shuffle the seats"), "shuffle_seats"),
    ],
  );
}

/** @param {TablePage} page */
function terms(page) {
  const { scene, connection } = page;
  const { options, take_backs } = scene.table;
  /** @param {string} label @param {string} value @param {Child} change */
  const term = (label, value, change = null) => h("p", {}, label, " ", h("b", {}, value), change);
  const toggle = take_backs ? t("Forbid them") : t("Allow them");
  return h(
    ".terms",
    {},
    h("p", {}, scene.texts.say("help.goal")),
    Object.entries(options).map(([name, value]) =>
      term(scene.texts.say(`option.${name}`, {}, name), scene.term(value)),
    ),
    connection.has("take_backs") &&
      term(
        t("Take-backs, if everyone agrees"),
        take_backs ? t("Allowed") : t("Not allowed"),
        hostButton(page, toggle, "set_table", { take_backs: !take_backs }, "quiet"),
      ),
    scene.table.private && term(t("Spectators"), t("Not allowed")),
  );
}

/** @param {TablePage} page @param {Child} notice */
export function waitingRoom(page, notice) {
  const { scene, connection, game, isHost, sharing } = page;
  const { seats, code, slow, night } = scene.table;
  const learn = () => attempt(() => startLesson(connection, game.id));
  const start = () => attempt(() => startGame(connection));
  const link = invitation(connection, night ?? code);
  const isBig = seats.length > MOST_SIDE_BY_SIDE;
  const starting = game.teams
    ? teamsAndStart(page, start)
    : isHost && !seats.includes(null) && button(t("Start the game"), start, "main");
  return h(
    ".open-table",
    { class: isBig ? (isHost && seats.includes(null) ? "big inviting" : "big") : "" },
    // Friends who play over days are sent the link, so there it comes first.
    slow && h(".stack.remote-invitation", {}, link, notice),
    h(
      ".stack",
      {},
      // Under a long list of seats it would be out of sight.
      isBig && starting,
      h(
        "ul.seats",
        {},
        scene.names.map((_, seat) => seatRow(page, seat)),
      ),
      programsToInvite(page),
      !slow && notice,
      pace(scene.table),
      !isBig && starting,
      game.lesson &&
        scene.you !== null &&
        !sharing?.isOn &&
        button(t("Learn to play (your seat is kept)"), learn, isHost ? "" : "main"),
      arranging(page),
    ),
    !slow && link,
    terms(page),
  );
}
