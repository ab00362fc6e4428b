// Getting people to a table or a night: its link, its QR code and its code.

import { linkTo, qrCodeOf } from "../connection/links.js";
import { NIGHT_CODE_LENGTH } from "../connection/typed.js";
import { t } from "../translations/words.js";
import { copyBox, dialog } from "../ui/dialogs.js";
import { build, h, render } from "../ui/dom.js";

/** @param {string} code A table's or a night's. */
export const pathOf = (code) => (code.length === NIGHT_CODE_LENGTH ? `#${code}` : `t/${code}`);

/** @param {Connection} connection @param {string} code A table's or a night's. */
export function invitation(connection, code) {
  const link = linkTo(connection, pathOf(code));
  const [label, alt] =
    code.length === NIGHT_CODE_LENGTH
      ? [t("The link to this night"), t("A QR code of the link to this night")]
      : [t("The table's link"), t("A QR code of the table's link")];
  return h(
    ".invitation",
    {},
    h("img", { src: qrCodeOf(link), alt }),
    h("p", {}, t("Scan to join, or use the code"), h("b.code", {}, code)),
    copyBox(label, link),
  );
}

/** @param {Connection} connection @param {string} code */
export async function showInvitation(connection, code) {
  const place = build(h("div"));
  const draw = () => render(place, invitation(connection, code));
  draw();
  addEventListener("addresschange", draw);
  await dialog(t("Invite"), () => place);
  removeEventListener("addresschange", draw);
}
