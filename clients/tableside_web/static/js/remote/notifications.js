// The dialog where a player chooses how to be told of their turn.

import { Refusal } from "../../sdk/refusal.js";
import { explain, language, listed, t } from "../translations/words.js";
import { attempt, dialog, form, textBox } from "../ui/dialogs.js";
import { build, button, h, render } from "../ui/dom.js";
import { pushObstacle, turnPushOff, turnPushOn } from "./web-push.js";

/** What people paste may lack its scheme, or be in full-width letters. @param {string} typed */
function webhookUrl(typed) {
  const url = typed.normalize("NFKC").trim();
  return url.includes("://") ? url : `https://${url}`;
}

/** @param {unknown} error */
function wordsFor(error) {
  if (error instanceof Refusal) return explain(error);
  if (error instanceof DOMException) return t("This browser could not set up notifications.");
  throw error;
}

/** @param {Connection} connection */
async function showDialog(connection) {
  let state = await connection.request("notifications");
  const [pushing, hooking] = [build(h("section.stack")), build(h("section.stack"))];
  const label = t("Webhook address");
  // Not `required`, which would focus it, and bring a phone's keyboard up over the simpler choice.
  const box = textBox(label, { inputmode: "url", placeholder: "https://…" });

  /** @param {Element} section Where a failure is told. @param {() => Promise<unknown>} deed */
  const change = (section, deed) => async () => {
    try {
      await deed();
      state = await connection.request("notifications");
      draw();
    } catch (error) {
      draw(section, wordsFor(error));
    }
  };
  const setHook = async () => {
    if (!box.value.trim()) return box.focus();
    await connection.request("notify", { webhook: webhookUrl(box.value), lang: language() });
    box.value = "";
  };
  /** @param {Element} [failed] @param {string} [why] */
  function draw(failed, why) {
    const problem = h("p.warning", { role: "alert" }, why);
    const turnOn = change(pushing, () => turnPushOn(connection, state));
    const turnOff = change(pushing, () => turnPushOff(connection));
    const obstacle = pushObstacle();
    const toggle = state.push
      ? [h("p", { role: "status" }, t("This device is notified.")), button(t("Turn off"), turnOff)]
      : button(t("Notify this device"), turnOn, "main");
    render(
      pushing,
      h("p", {}, t("In games over days, you are told of your turn, a near deadline and the end.")),
      h("h3", {}, t("On this device")),
      obstacle ? h("p", {}, obstacle) : toggle,
      failed === pushing && problem,
    );
    const remove = change(hooking, () => connection.request("notify"));
    render(
      hooking,
      h("h3", {}, t("In Discord, Slack or ntfy")),
      state.webhook
        ? h(
            ".row.hooked",
            {},
            h("p", { role: "status" }, t("Messages go to {host}.", { host: state.webhook })),
            button(t("Stop"), remove),
          )
        : h("p", {}, t("Paste a channel's webhook address, or an ntfy topic's.")),
      form(change(hooking, setHook), t("Save"), box),
      failed === hooking && problem,
      h("small", {}, t("This server can send to: {hosts}", { hosts: listed(state.hosts) })),
    );
  }
  draw();
  await dialog(t("Notifications"), () => [pushing, hooking], "two-columns");
}

/** @param {Connection} connection */
export const openNotifications = (connection) => attempt(() => showDialog(connection));
