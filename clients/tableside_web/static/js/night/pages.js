// Which of a night's pages an address leads to.

import { Refusal } from "../../sdk/refusal.js";
import { normalCode } from "../connection/typed.js";
import { explain, t } from "../translations/words.js";
import { form, textBox, toast } from "../ui/dialogs.js";
import { build, h } from "../ui/dom.js";
import { topBar } from "../ui/settings.js";
import { GuestPage } from "./guest-page.js";
import { startingPage } from "./starting.js";
import { TvPage } from "./tv.js";
import { linkButton } from "./widgets.js";

/** @param {Night} night @param {string} code A night's, or `NIGHT` for starting one.
 * @param {string | undefined} mode @param {import("../connection/journal.js").Journal} journal
 * @returns {Promise<Page | null>} Null leads to the lobby. */
export async function nightPage(night, code, mode, journal) {
  if (!night.connection.has("nights")) {
    toast(t("This server has no game nights."));
    return null;
  }
  if (code === "NIGHT") return startingPage(night.connection);
  try {
    await night.attend(code, mode === "tv");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return refusedPage(error, code, mode);
  }
  return mode === "tv" ? new TvPage(night, journal) : new GuestPage(night);
}

/** @param {Refusal} error @param {string} code @param {string | undefined} mode @returns {Page} */
function refusedPage(error, code, mode) {
  const why =
    error.code === "not_found"
      ? t("No game night has this code. Check it against the TV, or ask the organiser.")
      : explain(error);
  const box = textBox(t("A night's code"), { required: true, value: code });
  const retry = () => {
    history.replaceState(null, "", `#${normalCode(box.value)}${mode === "tv" ? "/tv" : ""}`);
    // The address may be the same, as when the organiser has opened the night again.
    dispatchEvent(new Event("hashchange"));
  };
  const main = h(
    "main.welcome",
    {},
    h("p.advice", { role: "alert" }, why),
    form(retry, t("Try again"), box),
  );
  return {
    element: build(
      h(".page", {}, topBar("Tableside", linkButton(t("Back to the lobby"), "#", "quiet")), main),
    ),
  };
}
