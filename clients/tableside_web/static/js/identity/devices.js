// "You and your devices": linking another, signing one out, and deleting the player.

import { linkTo } from "../connection/links.js";
import { isolated } from "../connection/typed.js";
import { dayOf, t } from "../translations/words.js";
import { attempt, confirmFirst, dialog } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { linkThisDevice } from "./linking.js";
import { makeRecoveryKey } from "./recovery-key.js";
import { startAfresh } from "./signing-in.js";

/** The text goes in a header, since proxies log addresses. It gives "" if there is no picture.
 * @param {string} text */
async function secretQrCode(text) {
  const reply = await fetch("qr.svg", { headers: { "Tableside-QR-Text": text } }).catch(() => null);
  return reply?.ok ? URL.createObjectURL(await reply.blob()) : "";
}

/** @param {Connection} connection */
async function linkAnother(connection) {
  const { code } = await connection.request("link_device");
  const src = await secretQrCode(linkTo(connection, `#${code}`));
  const how = t(
    "Scan this with your other device. Or open {address} there, and type this code within 10 minutes.",
    { address: linkTo(connection, "") },
  );
  const words = [
    h("p", {}, how),
    h("b.code", {}, code),
    h("small", {}, t("Show it to nobody else: whoever uses it can play as you.")),
  ];
  await dialog(t("Link another device"), () =>
    h(
      ".invitation.linking",
      {},
      src && h("img", { src, alt: t("A QR code that links a device") }),
      h(".stack", {}, words),
    ),
  );
  URL.revokeObjectURL(src);
}

/** @param {Connection} connection @param {string} why */
async function offerNewKey(connection, why) {
  const label = t("Make a new recovery key");
  if (await confirmFirst(label, why, label)) await makeRecoveryKey(connection);
}

/** @param {Data} device */
const describe = ({ device }) => isolated(device) || t("Unknown device");

/** @param {Connection} connection @param {Data} device @param {boolean} hasKey */
async function signOut(connection, device, hasKey) {
  const effect = t("It will need a new code or your recovery key to reach your games again.");
  if (!(await confirmFirst(describe(device), effect, t("Sign out")))) return;
  await connection.request("sign_out", { device: device.id });
  if (device.current) return startAfresh(connection, false);
  const why = hasKey
    ? t(
        "It is signed out. If your recovery key was on it, make a new one, and the old one will stop working.",
      )
    : t("It is signed out. A recovery key brings your games back if you lose this device too.");
  await offerNewKey(connection, why);
}

/** @param {Connection} connection */
async function deleteIdentity(connection) {
  const effect = t(
    "All your devices are signed out, and bots take your seats for good. Your name and chat stay in the history of those games. This can't be undone.",
  );
  if (!(await confirmFirst(t("Delete my identity"), effect, t("Delete for good")))) return;
  await connection.request("delete_identity");
  // If the server hung up first, that has been done.
  if (!connection.ended) startAfresh(connection, true);
}

/** @param {Connection} connection @returns {Promise<(() => Promise<unknown>) | null>} */
async function chooseDeed(connection) {
  const { devices, has_recovery_key: hasKey } = await connection.request("devices");
  const makeKey = () =>
    hasKey
      ? offerNewKey(connection, t("The key that you have now will stop working."))
      : makeRecoveryKey(connection);
  return dialog(
    t("You and your devices"),
    (finish) => {
      /** @param {string} label @param {() => Promise<unknown>} deed */
      const does = (label, deed, look = "") => button(label, () => finish(deed), look);
      const rows = devices.map((/** @type {Data} */ device) => {
        const seen = device.seen_at && t("last used on {day}", { day: dayOf(device.seen_at) });
        const added = device.added_at && t("added on {day}", { day: dayOf(device.added_at) });
        const notes = [device.current ? t("this device") : seen, added].filter(Boolean).join(" · ");
        // To sign the only device out with no key would be to lose every seat.
        const canGo = devices.length > 1 || hasKey;
        return h(
          "li",
          {},
          h("span", {}, h("b", {}, describe(device)), h("small", {}, notes)),
          canGo && does(t("Sign out"), () => signOut(connection, device, hasKey), "quiet"),
        );
      });
      return [
        h(
          ".stack",
          {},
          does(t("Link another device"), () => linkAnother(connection), "main"),
          does(hasKey ? t("Make a new recovery key") : t("Make a recovery key"), makeKey),
          does(t("Enter a code or key"), () => linkThisDevice(connection)),
          does(t("Delete my identity"), () => deleteIdentity(connection), "quiet danger"),
        ),
        h("ul.seats.devices", { "aria-label": t("Your devices") }, rows),
      ];
    },
    "two-columns",
  );
}

/** @param {Connection} connection */
export function openDevices(connection) {
  return attempt(async () => (await chooseDeed(connection))?.());
}
