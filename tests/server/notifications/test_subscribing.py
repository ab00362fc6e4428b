"""The requests, and whose subscriptions a notice goes to."""

from tableside_server.settings import USUAL_LIMITS, Rate
from tests.support.notices import rows, subscriber, tell
from tests.support.web_push import Subscriber


def targets(hook):
    return sorted(request.target for request in hook.received)


async def push_to(peer, hook, path):
    await peer.ok("notify_device", subscription=Subscriber().subscription(hook.url(path)))


async def linked(served, peer, **fields):
    return await served.player(device_code=(await peer.ok("link_device"))["code"], **fields)


async def test_it_is_off_until_the_host_turns_it_on(served, hook):
    assert "notify" in (await (await served.connect()).hello())["features"]
    await served.restart(notify_hosts=())
    ann = await served.connect()
    assert "notify" not in (await ann.hello())["features"]
    for kind in ("notifications", "notify", "notify_device"):
        assert await ann.refused(kind) == "not_allowed"


async def test_a_webhook_is_set_kept_replaced_and_removed_and_never_shown(served, hook):
    ann = await subscriber(served, hook, "/secret")
    refusal = await ann.ask("notify", webhook="https://other.invalid/secret")
    assert (refusal["code"], "ja" in refusal["translations"]) == ("not_allowed", True)
    elsewhere = Subscriber().subscription("https://other.invalid/secret")
    assert await ann.refused("notify_device", subscription=elsewhere) == "not_allowed"
    shown = await ann.ok("notifications")
    assert (shown["hosts"], shown["webhook"], shown["push"]) == ([hook.host], hook.host, False)
    assert "secret" not in str(ann.messages)

    await tell(served)
    await ann.ok("notify", webhook=hook.url("/secret"), lang="ja")
    await served.wait(1)
    assert "あなたの番" in hook.sent_to("/secret")[0]["title"]
    await ann.ok("notify", webhook=hook.url("/new"))
    await tell(served)
    await served.wait(1)
    assert targets(hook) == ["/new", "/secret"]

    await tell(served)
    await ann.ok("notify")
    assert (await ann.ok("notifications"))["webhook"] is None
    assert await rows(served, "notifications") == 0


async def test_a_request_sent_again_with_once_changes_nothing(served, hook):
    ann = await subscriber(served, hook, once="a")
    await ann.ok("notify")
    await ann.ok("notify", webhook=hook.url(), once="a")
    assert await rows(served, "subscriptions") == 0


async def test_the_requests_are_costly(served):
    await served.restart(limits=USUAL_LIMITS._replace(costly=Rate(0.001, 3)))
    ann = await served.player()
    for kind in ("notifications", "notify", "notify_device"):
        await ann.ok(kind)
    assert await ann.refused("notify") == "rate_limited"


async def test_two_players_who_become_one_have_one_webhook_and_both_devices(served, hook):
    laptop, phone = await subscriber(served, hook, "/old"), await subscriber(served, hook, "/new")
    await subscriber(served, hook, "/stranger")
    await push_to(laptop, hook, "/laptop")
    await push_to(phone, hook, "/phone")
    await linked(served, laptop, token=phone.token)
    await tell(served, player=1)
    await served.wait(1)
    assert targets(hook) == ["/laptop", "/new", "/phone"]

    await phone.ok("notify")
    await phone.ok("notify_device")
    shown = [await peer.ok("notifications") for peer in (laptop, phone)]
    assert [(it["webhook"], it["push"]) for it in shown] == [(None, True), (None, False)]


async def test_a_device_has_one_endpoint_and_an_endpoint_has_one_device(served, hook):
    before, after = await served.player(), await served.player()
    for peer, path in [(before, "/a"), (before, "/b"), (after, "/b"), (after, "/b")]:
        await push_to(peer, hook, path)
        assert await rows(served, "subscriptions") == 1
    assert [(await it.ok("notifications"))["push"] for it in (before, after)] == [False, True]


async def test_signing_out_and_deleting_an_identity_drop_what_was_waiting(served, hook):
    laptop = await subscriber(served, hook)
    await push_to(await linked(served, laptop), hook, "/phone")
    await tell(served)
    assert await rows(served, "notifications") == 2
    (phone,) = (it for it in (await laptop.ok("devices"))["devices"] if not it["current"])
    await laptop.ok("sign_out", device=phone["id"])
    assert await rows(served, "notifications") == 1
    await laptop.post("delete_identity")
    await laptop.socket.wait_closed()
    assert (await rows(served, "subscriptions"), await rows(served, "notifications")) == (0, 0)
