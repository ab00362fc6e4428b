// What must reach a guest on any page: a call to a table, and the announcement. They take room
// above the page, so they never cover a part of it.

import { isolated } from "../connection/typed.js";
import { settleAt } from "../pages/new-table.js";
import { t } from "../translations/words.js";
import { attempt } from "../ui/dialogs.js";
import { button, h, render } from "../ui/dom.js";
import { save, saved } from "../ui/saved.js";
import { sound } from "../ui/sounds.js";
import { companyAt, isPresent, liveTables, seatOf, titleOf } from "./facts.js";
import { cover } from "./widgets.js";

const BUZZ_MS = [250, 120, 250, 120, 500];

export class Alerts {
  /** @type {string | undefined} The table that was last called to. */ #rungFor;
  /** @type {number | undefined} The time of the last announcement. */ #chimedFor;
  #wasTouched = false;

  /** @param {Night} night */
  constructor(night) {
    this.night = night;
    addEventListener("hashchange", () => this.draw());
    // Until then, a browser refuses to vibrate and logs an error.
    const touched = (/** @type {Event} */ { isTrusted }) => {
      this.#wasTouched ||= isTrusted;
    };
    addEventListener("click", touched, { capture: true });
  }

  draw() {
    const element = document.getElementById("night-alerts");
    if (!element) return;
    const { view, me, isScreen } = this.night;
    const isOn = view && isPresent(me) && !isScreen && !location.hash.endsWith("/tv");
    const table = isOn ? liveTables(view).find((each) => this.#isCalledTo(each)) : undefined;
    const news = isOn && view.announcement?.time !== saved.announcementRead && view.announcement;
    if (table && table.code !== this.#rungFor) this.#ring();
    else if (news && news.time !== this.#chimedFor) sound("moment");
    [this.#rungFor, this.#chimedFor] = [table?.code, news?.time];
    element.classList.toggle("has-call", Boolean(table));
    element.classList.toggle("has-news", Boolean(news));
    render(element, table && this.#call(table), news && this.#news(news.text));
  }

  dismissNews() {
    save({ announcementRead: this.night.view?.announcement?.time });
    this.draw();
  }

  /** @param {Data} table */
  #isCalledTo(table) {
    const { view, you, connection } = this.night;
    if (!table.invited.includes(seatOf(table, you))) return false;
    const here = connection.view;
    if (!here || here.you === null) return true;
    // A table's own page asks about its rematch.
    return ![here.table.code, view?.tables[here.table.code]?.rematch].includes(table.code);
  }

  #ring() {
    sound("won");
    if (this.#wasTouched) navigator.vibrate?.(BUZZ_MS);
  }

  /** @param {Data} table */
  #call(table) {
    const { connection, you } = this.night;
    const game = this.night.game(table.game);
    const go = () => attempt(() => settleAt(connection, table.code));
    const decline = () => attempt(() => connection.request("decline", { table: table.code }));
    return h(
      ".night-call",
      { role: "alert", "data-key": table.code },
      cover(game),
      h(
        ".night-call-words",
        {},
        h("small", {}, t("Your table is calling")),
        h("h2", {}, titleOf(table)),
        h("p", {}, h("b", {}, game.title)),
        h("p", {}, companyAt(table, you)),
      ),
      h(
        ".row",
        {},
        // Once the game has begun, a seat can't be declined.
        table.status === "open" && button(t("Not this one"), decline),
        button(t("Go"), go, "main"),
      ),
    );
  }

  /** @param {string} text */
  #news(text) {
    return h(
      ".night-news",
      { role: "status" },
      h("p", {}, h("b", {}, t("Announcement")), " · ", isolated(text)),
      button(t("Got it"), () => this.dismissNews()),
    );
  }
}
