// It shows notifications, and nothing else: no file is cached, so a page is never out of date.

const worker = /** @type {Data} */ (self);

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (/** @type {Data} */ event) => {
  const { title, body, url, tag } = event.data.json();
  // A later one for the same table takes the place of the earlier, and must still be heard.
  const options = { body, tag, renotify: Boolean(tag), icon: "icons/192.png", data: { url } };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (/** @type {Data} */ event) => {
  event.notification.close();
  event.waitUntil(showTable(event.notification.data.url));
});

/** Bring forward a tab that is at that table, or else open one. @param {string | null} link */
async function showTable(link) {
  const { scope } = worker.registration;
  const code = /\/t\/(\w+)$/.exec(`/${link}`)?.[1];
  // The player's token is stored for this address, whichever one the server put in the link.
  const address = code ? `${scope}#${code}` : new URL(link ?? "", scope).href;
  /** @type {Data[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find((tab) => tab.url === address);
  await (open ? open.focus() : worker.clients.openWindow(address));
}
