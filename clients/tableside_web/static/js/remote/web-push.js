// This device's Web Push subscription. Only this needs a secure context, and play never needs it.

import { language, t } from "../translations/words.js";
import { save, saved } from "../ui/saved.js";

const WORKER = "service-worker.js";

export function installWorker() {
  if (!("serviceWorker" in navigator)) return;
  // The page's policy takes a script's address only from a Trusted Types policy.
  const policy = Reflect.get(window, "trustedTypes")?.createPolicy("service-worker", {
    createScriptURL: () => WORKER,
  });
  // It fails where storage is forbidden, and the dialog then says that push can't be had.
  navigator.serviceWorker.register(policy?.createScriptURL("") ?? WORKER).catch(() => {});
}

/** Why this browser can't be pushed to, or "" if it can. */
export function pushObstacle() {
  if (!isSecureContext)
    return t("Browsers allow this only at an https address. Ask whoever runs this server for one.");
  if (!("PushManager" in window && "Notification" in window))
    return t(
      "This browser can't. On an iPhone or iPad, press Share and then Add to Home Screen, open Tableside from there, and link it as another device.",
    );
  if (Notification.permission === "denied")
    return t("Notifications are blocked for this site. Allow them in the browser's settings.");
  return "";
}

/** @param {string} key In base64url. */
const bytesOf = (key) =>
  Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));

async function pushManager() {
  if (!(await navigator.serviceWorker.getRegistration()))
    throw new DOMException("There is no service worker.");
  return (await navigator.serviceWorker.ready).pushManager;
}

/** @param {Connection} connection @param {Data} state The reply to `notifications`. */
async function subscribe(connection, { push_key, push }) {
  const [manager, key] = [await pushManager(), bytesOf(push_key)];
  const old = await manager.getSubscription();
  const oldKey = new Uint8Array(old?.options.applicationServerKey ?? new ArrayBuffer(0));
  // One that the server has dropped is dead, or was another player's.
  if (!push || oldKey.join() !== key.join()) await old?.unsubscribe();
  const made = await manager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const { endpoint, keys } = made.toJSON();
  const [subscription, lang] = [{ endpoint, keys }, language()];
  const told = JSON.stringify([subscription, lang]);
  if (!push || told !== saved.pushTold)
    await connection.request("notify_device", { subscription, lang });
  save({ wantsPush: true, pushTold: told });
}

/** Call it straight from a touch, or Safari won't ask. @param {Connection} connection
 * @param {Data} state The reply to `notifications`. */
export async function turnPushOn(connection, state) {
  if ((await Notification.requestPermission()) === "granted") await subscribe(connection, state);
}

/** @param {Connection} connection */
export async function turnPushOff(connection) {
  await connection.request("notify_device");
  save({ wantsPush: false });
  await (await (await pushManager()).getSubscription())?.unsubscribe();
}

let renewedIn = "";

/** Keep up with a new key of the server's, a new endpoint of the browser's, or a new language.
 * @param {Connection} connection */
export function renewPush(connection) {
  if (!saved.wantsPush || !connection.has("notify") || renewedIn === language()) return;
  if (pushObstacle() || Notification.permission !== "granted") return;
  renewedIn = language();
  const renewed = connection.request("notifications").then((state) => subscribe(connection, state));
  // The next visit tries again, and meanwhile the dialog shows how things stand.
  renewed.catch(() => {});
}
