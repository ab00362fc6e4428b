// Starting a night, or going back to one.

import { isolated, MAX_NAME, oneLine } from "../connection/typed.js";
import { nightRow } from "../pages/listings.js";
import { language, t } from "../translations/words.js";
import { form, textBox } from "../ui/dialogs.js";
import { build, h, render } from "../ui/dom.js";
import { topBar } from "../ui/settings.js";
import { refusalOf } from "./asking.js";
import { linkButton, tvButton, wayIn } from "./widgets.js";

/** @param {Connection} connection @returns {Promise<Page>} */
export async function startingPage(connection) {
  const { nights } = await connection.request("nights");
  const weekday = new Date().toLocaleDateString(language(), { weekday: "long" });
  const value = t("{weekday} game night", { weekday });
  const name = textBox(t("The night's name"), { required: true, maxlength: MAX_NAME, value });
  const main = build(h("main.night-start"));
  /** @type {Data | null} */
  let made = null;
  let [problem, isAsking] = ["", false];

  const create = async () => {
    const typed = oneLine(name.value);
    made = { name: typed, code: (await connection.request("create_night", { name: typed })).night };
  };
  const start = async () => {
    if (isAsking) return;
    isAsking = true;
    problem = await refusalOf(create);
    isAsking = false;
    draw();
  };
  const before = () =>
    h(
      ".stack",
      {},
      h("h2", {}, t("Host a game night")),
      h(
        "p",
        {},
        t(
          "One code on the TV lets everyone in. You seat them, their phones call them to their tables, and the results add up over the evening. You need not play.",
        ),
      ),
      form(start, t("Start the night"), name),
      problem && h("p.warning", { role: "alert" }, problem),
      nights.length > 0 && h("h2", {}, t("Your game nights")),
      nights.map(nightRow),
    );
  /** @param {Data} night */
  const after = ({ name, code }) => [
    h(
      ".stack",
      {},
      h("h2", {}, t("{name} is open", { name: isolated(name) })),
      h("p", {}, t("Put the TV page on the big screen, and run the evening from your own page.")),
      tvButton(code),
      linkButton(t("Go to the organiser's page"), `#${code}`, "main"),
    ),
    wayIn(connection, code),
  ];
  const draw = () => render(main, made ? after(made) : before());
  draw();
  const bar = topBar("Tableside", linkButton(t("Back to the lobby"), "#", "quiet"));
  return {
    element: build(h(".page", {}, bar, main)),
    update: ({ type }) => type === "address" && draw(),
  };
}
