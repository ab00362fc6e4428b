// The red bar that says that the link is down.

import { t } from "../translations/words.js";
import { button, h, render } from "../ui/dom.js";
import { askForNewAddress } from "./moving.js";
import { isPrivateAddress } from "./typed.js";

// A shorter break is more likely the Wi-Fi, or a restart.
const SUSPECT_AFTER_MS = 15_000;

let timer = 0;
let isLong = false;

/** @param {Connection} connection */
export function showLink(connection) {
  if (connection.online) {
    clearTimeout(timer);
    [timer, isLong] = [0, false];
  } else if (isPrivateAddress(location.hostname)) {
    timer ||= setTimeout(() => {
      isLong = true;
      showLink(connection);
    }, SUSPECT_AFTER_MS);
  }
  const offer = isLong && button(t("Has the address changed?"), () => askForNewAddress(connection));
  const banner = document.getElementById("link");
  if (banner)
    render(banner, !connection.online && h("p", {}, t("Reconnecting… Your seat is kept."), offer));
}
