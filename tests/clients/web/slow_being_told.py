"""The installable app, its service worker, and the dialog for notifications."""

import asyncio
import json

from playwright.async_api import expect

# A browser subscribes at its maker's push service, which a test can't reach.
PUSH_SERVICE = """
const pair = crypto.subtle.generateKey({name: "ECDH", namedCurve: "P-256"}, true, ["deriveBits"]);
const encoded = (bytes) => btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
PushManager.prototype.getSubscription = async () => {
    if (!localStorage.vapid) return null;
    const p256dh = encoded(await crypto.subtle.exportKey("raw", (await pair).publicKey));
    const keys = {p256dh, auth: encoded(new Uint8Array(16))};
    return {
        options: {applicationServerKey: new Uint8Array(JSON.parse(localStorage.vapid)).buffer},
        toJSON: () => ({endpoint: "https://push.test/ann", keys}),
        unsubscribe: async () => delete localStorage.vapid,
    };
};
PushManager.prototype.subscribe = async function ({applicationServerKey}) {
    const key = JSON.stringify([...applicationServerKey]);
    if ((localStorage.vapid ??= key) !== key) throw new DOMException("", "InvalidStateError");
    return this.getSubscription();
};
"""


async def test_the_app_is_installable_subscribes_and_shows_a_push(served, phones):
    await served.restart(notify_hosts=("push.test",))
    ann, phone = await served.player(), await phones(permissions=["notifications"])
    page = phone.page
    phone.make_secure()
    await page.add_init_script(f"if (isSecureContext) {{ {PUSH_SERVICE} }}")
    await phone.arrive_as(ann)
    await phone.menu("Notifications")
    await phone.press("Notify this device")
    await phone.shows("This device is notified.")
    assert (await ann.ok("notifications"))["push"]

    key = await page.evaluate("localStorage.vapid")
    await page.evaluate("localStorage.vapid = '[1, 2, 3]'")
    await page.reload()
    await page.wait_for_function("(key) => localStorage.vapid === key", arg=key)

    browser, registrations = await page.context.new_cdp_session(page), asyncio.Queue()
    faults = (await browser.send("Page.getInstallabilityErrors"))["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    browser.on("ServiceWorker.workerRegistrationUpdated", registrations.put_nowait)
    await browser.send("ServiceWorker.enable")
    (registration,) = (await registrations.get())["registrations"]
    assert registration["scopeURL"] == phone.root

    (worker,) = page.context.service_workers
    # A headless browser has nowhere to show a notification, or to open its window.
    await worker.evaluate(
        """() => {
            self.shown = new Promise((go) => {
                registration.showNotification = async (title, rest) => go({title, ...rest});
            });
            self.opened = new Promise((go) => { clients.openWindow = async (url) => go(url); });
        }"""
    )
    push = {"title": "Showdown", "body": "Your turn", "url": f"{phone.root}t/ABCDEF", "tag": "A"}
    message = {"registrationId": registration["registrationId"], "data": json.dumps(push)}
    await browser.send("ServiceWorker.deliverPushMessage", {"origin": phone.root, **message})
    shown = await worker.evaluate("shown")
    assert [shown[name] for name in ("title", "body", "tag")] == ["Showdown", "Your turn", "A"]
    await worker.evaluate(
        """(data) => dispatchEvent(Object.assign(new Event("notificationclick"),
            {notification: {data, close() {}}, waitUntil() {}}))""",
        shown["data"],
    )
    assert await worker.evaluate("opened") == f"{phone.root}#ABCDEF"


async def test_a_webhook_is_set_where_push_cannot_be(served, phones):
    await served.restart(notify_hosts=("hooks.test",))
    (ann,) = await served.open_table(people=1, slow=True)
    phone = await phones()
    await phone.arrive_as(ann, f"#{ann.table['code']}", keyOffered=True)
    await phone.press("Notifications")
    await phone.shows("only at an https address")
    await phone.shows("This server can send to: hooks.test")
    box = phone.page.get_by_label("Webhook address")
    await box.fill("https://other.test/ann")
    await phone.press("Save")
    await expect(phone.page.locator("dialog .warning")).to_be_visible()
    await expect(box).to_have_value("https://other.test/ann")
    await box.fill(" hooks.test/ann ")
    await phone.press("Save")
    await phone.shows("Messages go to hooks.test.")
    await phone.press("Stop")
    await phone.shows("Paste a channel's webhook address")
    assert (await ann.ok("notifications"))["webhook"] is None
