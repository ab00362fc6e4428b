// Making this browser one of a player's devices, with a device code or a recovery key.

import { Refusal } from "../../sdk/refusal.js";
import { Connection } from "../connection/connection.js";
import { normalCode, secretField } from "../connection/typed.js";
import { t } from "../translations/words.js";
import { dialog, form, textBox, toast } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { saved } from "../ui/saved.js";
import { goOnAs, NAMELESS, signIn } from "./signing-in.js";

/** @param {string} typed @param {string} problem @returns {Promise<string | null>} */
function askForSecret(typed, problem) {
  const label = t("Device code or recovery key");
  const attributes = { required: !typed || Boolean(problem), value: typed, placeholder: label };
  const box = textBox(label, { ...attributes, spellcheck: "false", autocapitalize: "characters" });
  const where = t(
    "On a device where you play, open Menu, then “You and your devices”, for a code. Or use the recovery key that you saved.",
  );
  const risk = t(
    "Use only a code or key that you made yourself. Whoever made it will share all the games of this device, for good.",
  );
  return dialog(
    t("Bring your games to this device"),
    (finish) => [
      problem ? h("p.warning", { role: "alert" }, problem) : !typed && h("p", {}, where),
      h("p.advice", {}, risk),
      form(() => finish(box.value), t("Link this device"), box),
    ],
    "for-secret",
  );
}

/** The player's devices, or null if the secret is wrong. The token goes too, so no game is lost.
 * @param {Connection} connection @param {Data} secret @returns {Promise<Data[] | null>} */
export async function redeem(connection, secret) {
  // A wrong password is refused just as a wrong code is, so that is settled first.
  await signIn(connection);
  const trial = new Connection(() => {});
  try {
    await trial.open({ ...connection.greeting, ...secret });
    return (await trial.request("devices")).devices;
  } catch (error) {
    if (error instanceof Refusal && error.code === "unauthorized") return null;
    throw error;
  } finally {
    trial.close();
  }
}

/** It always asks first. @param {Connection} connection @param {string} offered From a link. */
export async function linkThisDevice(connection, offered = "") {
  let [typed, problem] = [offered, ""];
  for (;;) {
    const answer = await askForSecret(typed, problem);
    if (answer === null) return;
    typed = answer;
    const field = secretField(normalCode(typed));
    const devices = field && (await redeem(connection, { [field]: normalCode(typed) }));
    if (devices) {
      const named = devices.filter(({ name, current }) => !current && name && name !== NAMELESS);
      const [latest] = named.sort((one, other) => other.seen_at - one.seen_at);
      await goOnAs(connection, saved.name || latest?.name || "");
      return toast(t("This device is linked, and your games are here."));
    }
    if (!field) problem = t("A device code has 12 characters, and a recovery key has 24.");
    else if (field === "recovery_key")
      problem = t("That key is wrong, or a newer one has replaced it.");
    else problem = t("That code is wrong, used or too old. Get a new one on your other device.");
  }
}
