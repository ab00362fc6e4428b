// A night's page on a guest's phone. An organiser's is the same, with their tools.

import { isolated } from "../connection/typed.js";
import { t } from "../translations/words.js";
import { copyBox, dialog, saveFile } from "../ui/dialogs.js";
import { build, button, h, render } from "../ui/dom.js";
import { settings, topBar } from "../ui/settings.js";
import { guestFinder, offer } from "./asking.js";
import { claimAnother, claimsToJudge, ownClaim } from "./claims.js";
import { whatNow } from "./now.js";
import { organiserTools } from "./organiser.js";
import { guestChoices, people } from "./people.js";
import { Plan } from "./plan.js";
import { results, standings } from "./results.js";
import { tables } from "./tables.js";
import { Folds, linkButton, nightLink, section, wayIn } from "./widgets.js";

export class GuestPage {
  element = build(h(".page"));
  folds = new Folds(() => this.draw());
  finder = guestFinder(() => this.draw());

  /** @param {Night} night */
  constructor(night) {
    this.night = night;
    this.title = night.view?.name;
    this.plan = new Plan(night);
    this.draw();
  }

  /** @param {Data} message */
  update({ type }) {
    if (!["night", "night_patch", "address", "link"].includes(type)) return;
    this.draw();
    this.plan.draw();
  }

  draw() {
    const { night, folds } = this;
    const { view, me } = night;
    if (!view) return render(this.element, sentAway());
    this.title = view.name;
    const announcement =
      view.announcement &&
      h("p.announced", {}, h("b", {}, t("Announcement")), " · ", isolated(view.announcement.text));
    render(
      this.element,
      topBar(
        isolated(view.name),
        button(t("Invite"), () => this.#invite(), "quiet"),
        button(t("Menu"), () => this.#menu(), "quiet"),
      ),
      h(
        "main.night",
        {},
        h(
          ".night-main",
          {},
          me.organiser && claimsToJudge(night, view, folds),
          ownClaim(night, view, () => this.draw()),
          me.organiser && organiserTools(night, view, this.plan),
          whatNow(night, view),
          announcement,
          tables(night, view, folds),
          results(night, view, folds),
        ),
        h(
          ".night-side",
          {},
          people(night, view, folds, this.finder),
          standings(night, view, folds, () => this.#export()),
          view.open &&
            section("latecomers", t("For latecomers"), null, wayIn(night.connection, view.code)),
        ),
      ),
    );
  }

  #invite() {
    const { connection, view } = this.night;
    if (!view) return;
    dialog(t("Invite"), () => [
      !view.open && h("p.advice", {}, t("The night is closed to newcomers.")),
      wayIn(connection, view.code),
      copyBox(t("The night's link"), nightLink(connection, view.code)),
    ]);
  }

  #menu() {
    const { night } = this;
    offer(t("Menu"), [
      ...guestChoices(night, { ...night.me, id: night.you }),
      [true, t("I was here before, on another device"), () => claimAnother(night)],
      [true, t("Save the results"), () => this.#export()],
      [true, t("Open the TV page"), () => open(`#${night.view?.code}/tv`)],
      [true, t("Back to the lobby"), () => location.assign("#")],
      ...settings().map((entry) => /** @type {import("./asking.js").Choice} */ ([true, ...entry])),
    ]);
  }

  #export() {
    /** @param {string} format @param {string} type */
    const saving = (format, type) => async () => {
      const { filename, text } = await this.night.request("export_night", { format });
      saveFile(filename, text, type);
    };
    return offer(t("Save the results"), [
      [true, t("Every game, as CSV"), saving("results.csv", "text/csv")],
      [true, t("The standings, as CSV"), saving("standings.csv", "text/csv")],
      [true, t("Everything, as JSON"), saving("json", "application/json")],
    ]);
  }
}

export const sentAway = () =>
  h(
    "main.welcome",
    {},
    h("p.advice", { role: "alert" }, t("You are no longer a guest of this game night.")),
    linkButton(t("Back to the lobby"), "#"),
  );
