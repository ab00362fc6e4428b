// Becoming a player with the token that this browser has saved, and ceasing to be one.

import { Refusal } from "../../sdk/refusal.js";
import { t } from "../translations/words.js";
import { ask } from "../ui/dialogs.js";
import { save, saved } from "../ui/saved.js";

/** What a TV is called, and a browser that is about to be linked. */
export const NAMELESS = "TV";

// In each list, the first that fits is right: Edge also says Chrome, and Chrome also says Safari.
const BROWSERS = {
  Edge: /Edg/,
  "Samsung Internet": /SamsungBrowser/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrom|CriOS/,
  Safari: /AppleWebKit/,
};
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Windows: /Windows/,
  Mac: /Macintosh/,
  ChromeOS: /CrOS/,
  Linux: /Linux/,
};

/** Enough for its owner to tell it from their others, such as "Firefox, Android". */
function describeDevice() {
  const found = [BROWSERS, SYSTEMS].map((kinds) =>
    Object.entries(kinds).find(([, sign]) => sign.test(navigator.userAgent)),
  );
  return found.flatMap((entry) => entry?.[0] ?? []).join(", ");
}

/** @type {Promise<void> | null} */
let signingIn = null;
let wasWelcomed = false;

/** It happens once, however many ask. @param {Connection} connection */
export function signIn(connection) {
  signingIn ??= tryTokens(connection).catch((error) => {
    signingIn = null;
    throw error;
  });
  return signingIn;
}

/** Saved tokens are tried newest first, since one address may have served several hosts.
 * @param {Connection} connection */
async function tryTokens(connection) {
  for (;;) {
    const { tokens, name, password } = saved;
    for (const token of [...tokens, undefined]) {
      try {
        await connection.open({
          name: name || NAMELESS,
          token,
          password,
          device: describeDevice(),
        });
        if (token) return;
        save({ tokens: [connection.greeted.token, ...tokens], ...NEW_PLAYER });
        if (tokens.length && name && !wasWelcomed) save({ farewell: "signed_out" });
        return;
      } catch (error) {
        if (!(error instanceof Refusal && error.code === "unauthorized")) throw error;
      }
    }
    const problem = password ? t("That is not the password.") : "";
    save({ password: await ask(t("This server needs its password"), "password", problem) });
  }
}

const NEW_PLAYER = { wantsPush: false, keyOffered: false, notifyOffered: false };

/** Leave the welcome page, or become the player that this device was just linked to.
 * @param {Connection} connection @param {string} name */
export async function goOnAs(connection, name) {
  wasWelcomed = true;
  save({ name, farewell: undefined });
  if (signingIn) {
    await signingIn;
    await connection.request("detach");
    await connection.greetAgain({ name: name || NAMELESS });
  }
  dispatchEvent(new Event("playerchange"));
}

/** Forget a token that no longer works. @param {Connection} connection @param {boolean} wasDeleted */
export function startAfresh(connection, wasDeleted) {
  connection.close();
  // This reads what other tabs have saved.
  save({});
  const tokens = saved.tokens.filter(
    (/** @type {string} */ it) => it !== connection.greeting.token,
  );
  const farewell = wasDeleted || saved.farewell === "deleted" ? "deleted" : "signed_out";
  save({ tokens, name: "", resultsSeen: [], partner: undefined, farewell });
  history.replaceState(null, "", "#");
  location.reload();
}
