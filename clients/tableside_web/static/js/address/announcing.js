// Showing the host that the laptop's address has changed, and what the guests need.

import { isOnTheServer, linkTo, qrCodeOf } from "../connection/links.js";
import { pathOf } from "../pages/invitation.js";
import { t } from "../translations/words.js";
import { dialog } from "../ui/dialogs.js";
import { build, h, render } from "../ui/dom.js";

const place = build(h(".new-address"));

/** @param {Connection} connection @param {Night} night */
export function announceAddress(connection, night) {
  dispatchEvent(new Event("addresschange"));
  const { address, public_url } = connection.greeted;
  if (!isOnTheServer() || !address || public_url) return;
  const table = connection.view?.table;
  const code = table ? (table.night ?? table.code) : night.view?.code;
  const link = linkTo(connection, code ? pathOf(code) : "");
  render(
    place,
    h("img", { src: qrCodeOf(link), alt: t("A QR code of the new address") }),
    h(
      ".stack",
      {},
      h(
        "p",
        {},
        t("Guests: if your page is still open, press “Has the address changed?” and type"),
      ),
      h("b.code", {}, new URL(address).host),
      h("p", {}, t("Or scan this code, give your name, and ask for your seat.")),
    ),
  );
  if (!place.isConnected) dialog(t("The address has changed"), () => place, "announcing", true);
}
