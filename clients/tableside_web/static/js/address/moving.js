// Following the server to a new address. Storage belongs to an address, so the player goes along in
// the URL's fragment, which no server is sent.

import { Refusal } from "../../sdk/refusal.js";
import { Connection } from "../connection/connection.js";
import { isolated, tidyName } from "../connection/typed.js";
import { redeem } from "../identity/linking.js";
import { goOnAs, signIn } from "../identity/signing-in.js";
import { t } from "../translations/words.js";
import { confirmFirst, dialog, form, textBox, toast } from "../ui/dialogs.js";
import { build, h, render } from "../ui/dom.js";
import { save, saved } from "../ui/saved.js";
import { isPrivateAddress, privateOrigin } from "./typed.js";

const MARK = "#moved=";
const CARRIED = "lang theme muted hasty noTips tipsSeen mutedPeople answered partner".split(" ");

/** @param {Connection} connection */
export function askForNewAddress(connection) {
  const attributes = { required: true, placeholder: location.host, inputmode: "url" };
  const box = textBox(t("The new address"), { ...attributes, autocapitalize: "none" });
  const problem = build(h("p.warning", { role: "alert" }));
  const go = () => {
    const origin = privateOrigin(box.value);
    if (origin && origin !== location.origin) return moveTo(origin, connection);
    const words = origin
      ? t("That is the address that this page is trying already.")
      : t("Type an address on this network, such as 192.168.1.20:8765.");
    render(problem, words);
  };
  return dialog(t("Has the address changed?"), () => [
    h("p", {}, t("If the host's screen shows a new address, type it here. Your seat comes along.")),
    form(go, t("Go there"), box),
    problem,
  ]);
}

/** @param {string} origin @param {Connection} connection */
function moveTo(origin, connection) {
  const luggage = {
    token: connection.greeting.token,
    name: saved.name,
    page: location.hash,
    settings: Object.fromEntries(CARRIED.map((key) => [key, saved[key]])),
  };
  // Not `replace`, so that Back mends a mistyped address.
  location.assign(origin + location.pathname + MARK + encodeURIComponent(JSON.stringify(luggage)));
}

/** Take what the old address sent out of the URL. Call it before anything else.
 * @returns {Data | null} */
export function takeLuggage() {
  if (!location.hash.startsWith(MARK)) return null;
  /** @type {Data} */
  let luggage = {};
  try {
    luggage = { ...JSON.parse(decodeURIComponent(location.hash.slice(MARK.length))) };
  } catch {
    // A broken link leads to the front page.
  }
  const { token, name, page, settings } = luggage;
  history.replaceState(null, "", /^#[\w/]*$/.test(page) ? page : "#");
  if (typeof token !== "string" || !isPrivateAddress(location.hostname)) return null;
  const kept = CARRIED.filter((key) => settings?.[key] !== undefined);
  const carried = Object.fromEntries(kept.map((key) => [key, settings[key]]));
  return { token, name: tidyName(name), settings: carried };
}

/** Become the player who came from the old address. @param {Connection} connection
 * @param {Data} luggage */
export async function moveIn(connection, { token, name, settings }) {
  const { tokens, name: nameHere } = saved;
  if (tokens.includes(token)) return;
  if (!tokens.length || !nameHere)
    return save({ ...settings, name, tokens: [token, ...tokens], farewell: undefined });
  await signIn(connection);
  // Otherwise the tokens here were another server's, and nobody's games are at stake.
  if (tokens.includes(connection.greeted.token)) {
    const effect = t(
      "This browser is {here} at this address, and was {name} at the old one. Linking makes them one player for good. Do it only if you have just typed the new address yourself.",
      { here: isolated(nameHere), name: isolated(name) },
    );
    if (!(await confirmFirst(t("Bring your games to this address?"), effect, t("Link them"))))
      return;
  }
  const old = new Connection(() => {});
  try {
    await old.open({ ...connection.greeting, name: name || nameHere, token });
    await redeem(connection, { device_code: (await old.request("link_device")).code });
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "unauthorized")) throw error;
    return toast(t("The server here doesn't know you. Is this the right address?"));
  } finally {
    old.close();
  }
  save({ partner: saved.partner ?? settings.partner });
  await goOnAs(connection, name || nameHere);
}
