// The first page of a browser that the server doesn't know.

import { tidyName } from "../connection/typed.js";
import { linkThisDevice } from "../identity/linking.js";
import { goOnAs } from "../identity/signing-in.js";
import { t } from "../translations/words.js";
import { attempt, form, textBox } from "../ui/dialogs.js";
import { build, button, h } from "../ui/dom.js";
import { saved } from "../ui/saved.js";
import { otherLanguage, topBar } from "../ui/settings.js";

function farewell() {
  if (saved.farewell === "deleted") return t("Your identity has been deleted.");
  return t("This device has been signed out, or the server no longer knows it.");
}

/** @param {Connection} connection @returns {Page} */
export function welcomePage(connection) {
  const attributes = { required: true, maxlength: 32, autocomplete: "nickname", value: saved.name };
  const name = textBox(t("Your name"), attributes);
  const enter = () => attempt(() => goOnAs(connection, tidyName(name.value)));
  const comeBack = () => attempt(() => linkThisDevice(connection));
  const hero = h(
    "main.welcome",
    {},
    saved.farewell
      ? h("p.advice", { role: "alert" }, farewell())
      : h("img", { src: "icon.svg", alt: "" }),
    h("h2", {}, t("Your name")),
    form(enter, t("Play"), name),
    button(t("I have played here before"), comeBack, "quiet"),
  );
  setTimeout(() => name.focus());
  return {
    element: build(h(".page", {}, topBar("Tableside", button(...otherLanguage(), "quiet")), hero)),
  };
}
