// The key that brings a player back after every device has forgotten them.

import { linkTo } from "../connection/links.js";
import { t } from "../translations/words.js";
import { copyBox, dialog, saveFile } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";

/** Make one, in place of any older one, and show it. @param {Connection} connection */
export async function makeRecoveryKey(connection) {
  const { key } = await connection.request("make_recovery_key");
  const how = t("To use it, open {address} and choose “I have played here before”.", {
    address: linkTo(connection, ""),
  });
  const file = `Tableside: ${t("Your recovery key")}\n\n${key}\n\n${how}\n`;
  const advice = t(
    "Keep it somewhere other than this device. It is shown only now, and whoever has it can play as you.",
  );
  await dialog(t("Your recovery key"), () => [
    h(".secret", {}, copyBox(t("Your recovery key"), key)),
    button(t("Save it as a file"), () => saveFile("tableside-key.txt", file, "text/plain"), "main"),
    h("p", {}, advice),
    h("small", {}, how),
  ]);
}
