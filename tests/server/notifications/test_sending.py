"""From a change at a table to a receiver, through every kind of trouble."""

import asyncio
import logging
from contextlib import AsyncExitStack
from dataclasses import replace
from email.utils import formatdate

import pytest

from tableside_server import app
from tableside_server.cluster import leases
from tableside_server.notifications import sender
from tableside_server.notifications.posting import SEND_SECONDS
from tableside_server.storage import outbox
from tableside_server.storage.database import StoreError
from tests.support.notices import rows, subscriber, tell
from tests.support.served import Served, eventually
from tests.support.web_push import Subscriber
from tests.support.webhook import CUT, HANG, Webhook, answer

JSON = {"Content-Type": "application/json"}


def kinds(hook):
    return [request.json["kind"] for request in hook.received]


async def about_to_be_bos_turn(served, hook):
    """Ann's next move starts a new round, and Bo is away."""
    ann, bo = await served.started_table(slow=True)
    await bo.ok("notify", webhook=hook.url())
    await bo.ok("move", **bo.answer())
    await bo.ok("detach")
    await ann.catch_up()
    return ann, bo


async def looks(served):
    """Let the sender look, without waiting for a host that hangs."""
    served.clock.advance(sender.LOOK_SECONDS)
    await asyncio.sleep(0)


async def test_a_turn_is_told_once_with_a_link_and_no_secret(served, hook):
    ann, bo = await about_to_be_bos_turn(served, hook)
    await ann.ok("move", **ann.answer())
    await served.wait(1)
    assert hook.received[0].json["url"] == f"http://{served.url}/t/{ann.table['code']}"
    assert hook.received[0].json["body"] == "With Ann."
    await served.wait(60)
    assert kinds(hook) == ["turn"]
    assert not any(token in str(hook.received) for token in (ann.token, bo.token))
    assert await rows(served, "notifications") == 0


async def test_a_notification_and_its_move_are_stored_together(served, hook, monkeypatch):
    ann, _ = await about_to_be_bos_turn(served, hook)
    journal, add = await rows(served, "journal"), outbox.add

    def add_and_fail(db, saves):
        add(db, saves)
        if saves:
            raise StoreError("the disk is full")

    monkeypatch.setattr(outbox, "add", add_and_fail)
    assert await ann.refused("move", **ann.answer()) == "unavailable"
    assert (await rows(served, "journal"), await rows(served, "notifications")) == (journal, 0)


async def test_the_outbox_does_not_grow_while_notifications_are_off(served, hook):
    ann, _ = await about_to_be_bos_turn(served, hook)
    await served.restart(notify_hosts=())
    ann = await served.resume(ann)
    await ann.ok("move", **ann.answer())
    assert await rows(served, "notifications") == 0


async def test_a_newer_one_replaces_an_unsent_one_but_not_a_taken_seat(served, hook):
    await subscriber(served, hook)
    for kind in ("seat_taken", "turn", "reminder", "finished"):
        await tell(served, kind)
    await tell(served, "started", code="XXXXXX")
    await served.wait(1)
    assert sorted(kinds(hook)) == ["finished", "seat_taken", "started"]


async def test_one_that_comes_while_another_is_on_its_way_follows_it(served, hook):
    await subscriber(served, hook)
    hook.answers = [HANG]
    await tell(served, "turn")
    await looks(served)
    await hook.until(1)
    await tell(served, "finished")
    hook.released.set()
    await served.wait(1)
    assert kinds(hook) == ["turn", "finished"]


async def test_it_backs_off_and_starts_afresh_after_a_success(served, hook):
    await subscriber(served, hook)
    hook.answers = [answer(500), CUT, b"nonsense\r\n\r\n", answer(204), answer(503)]
    tried_at = []
    for second in range(1, 21):
        if second in (1, 18):
            await tell(served)
        await served.wait(1)
        tried_at += [second] * (len(hook.received) - len(tried_at))
    assert tried_at == [1, 3, 7, 15, 18, 20]


@pytest.mark.parametrize(
    "refusal",
    [
        lambda now: answer(429, {"Retry-After": 100}),
        lambda now: answer(503, {"Retry-After": formatdate(now + 100, usegmt=True)}),
        lambda now: answer(429, JSON, b'{"message": "Wait.", "retry_after": 99.5}'),
        lambda now: answer(406, {"Retry-After": 100}),
    ],
    ids=["seconds", "a date", "Discord's body", "Microsoft's status"],
)
async def test_a_wait_holds_for_newer_ones_too_and_across_a_restart(served, hook, refusal):
    await subscriber(served, hook)
    hook.answers = [refusal(served.clock.unix_ms() // 1000 + 1)]
    await tell(served, "turn")
    await served.wait(1)
    await tell(served, "finished")
    await served.restart()
    await served.wait(99)
    assert kinds(hook) == ["turn"]
    await served.wait(1)
    assert kinds(hook) == ["turn", "finished"]


@pytest.mark.parametrize(
    "refusal",
    [
        answer(429, {"Retry-After": "inf"} | JSON, b'{"retry_after": "soon"}'),
        answer(429, {"Retry-After": "-5"} | JSON, b" " * 100_000 + b'{"retry_after": 100}'),
    ],
    ids=["nonsense", "too long to read"],
)
async def test_a_wait_that_makes_no_sense_is_passed_over(served, hook, refusal):
    await subscriber(served, hook)
    hook.answers = [refusal]
    await tell(served)
    for pause, tries in [(1, 1), (1, 1), (1, 2)]:
        await served.wait(pause)
        assert len(hook.received) == tries


@pytest.mark.parametrize(
    ("path", "status", "kept"),
    [("/a", 404, 0), ("/a", 410, 0), ("/api/webhooks/1/a", 401, 0), ("/a", 401, 1), ("/a", 400, 1)],
)
async def test_a_refusal_is_final_and_what_is_gone_is_dropped(served, hook, path, status, kept):
    await subscriber(served, hook, path)
    hook.answers = [answer(status)]
    await tell(served)
    await served.wait(60)
    assert (len(hook.received), await rows(served, "subscriptions")) == (1, kept)


async def test_only_with_an_ntfy_token_is_a_403_tried_again(served, hook):
    hook.answers = [answer(403)] * 2
    for player, path in enumerate(["/a", "/a?auth=b"], 1):
        await subscriber(served, hook, path)
        await tell(served, player=player)
    await served.wait(45)
    assert (len(hook.sent_to("/a")), len(hook.sent_to("/a?auth=b"))) == (1, 2)


async def test_without_a_public_url_a_link_has_the_rooms_address(served, hook):
    served.app.services.lan_address = "http://room.invalid:8765/"
    await subscriber(served, hook)
    await tell(served)
    await served.wait(1)
    assert hook.received[0].json["url"].startswith("http://room.invalid:8765/t/")


async def test_no_redirect_and_no_proxy_is_followed(served, hook, monkeypatch):
    await subscriber(served, hook)
    async with Webhook() as other:
        for name in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(name, other.url(""))
        monkeypatch.setenv("no_proxy", "")
        hook.answers = [answer(307, {"Location": other.url()})]
        await tell(served)
        await served.wait(60)
        assert (len(hook.received), other.received) == (1, [])


async def test_a_host_that_is_no_longer_allowed_is_sent_nothing(served, hook):
    await subscriber(served, hook)
    await tell(served)
    await served.restart(notify_hosts=("other.invalid",))
    await served.wait(1)
    assert (hook.received, await rows(served, "notifications")) == ([], 0)


async def test_stale_ones_are_not_sent_and_are_cleared_away(served, hook):
    await subscriber(served, hook)
    await tell(served, "turn", seconds=60)
    await tell(served, "finished", code="XXXXXX")
    for pause, left in [(60, 1), (outbox.KEPT_MS / 1000, 0)]:
        hook.answers = [answer(500)]
        await served.stop()
        served.clock.advance(pause)
        await served.start()
        await served.wait(1)
        assert (kinds(hook), await rows(served, "notifications")) == (["finished"], left)


async def test_a_host_that_hangs_holds_up_neither_moves_nor_other_hosts(served, hook, monkeypatch):
    monkeypatch.setattr(sender, "AT_ONCE", 3)
    monkeypatch.setattr(sender, "AT_ONCE_TO_A_HOST", 2)
    async with Webhook() as slow:
        await served.restart(notify_hosts=(hook.host, slow.host))
        slow.answers = [HANG] * 2
        for player in range(1, 6):
            await subscriber(served, slow)
            await tell(served, player=player)
        await subscriber(served, hook)
        await tell(served, player=6)
        await looks(served)
        await asyncio.gather(slow.until(2), hook.until(1))
        ann, _ = await served.started_table()
        await ann.ok("move", **ann.answer())
        assert len(slow.received) == 2

        served.clock.advance(SEND_SECONDS)
        await served.wait(2)
        assert (len(slow.received), await rows(served, "notifications")) == (7, 0)


async def test_one_that_a_stop_cut_short_goes_right_after_the_start(served, hook, monkeypatch):
    monkeypatch.setattr(app, "STOP_SECONDS", 0)
    await subscriber(served, hook)
    hook.answers = [HANG]
    await tell(served)
    await looks(served)
    await hook.until(1)
    await served.restart()
    await served.wait(1)
    assert kinds(hook) == ["turn", "turn"]


async def test_no_log_holds_a_webhooks_path(served, hook, logs, caplog):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.INFO, "websockets")  # The test's own client would log its request.
    await subscriber(served, hook, "/secret")
    hook.answers = [CUT, b"/secret\r\n\r\n", answer(404, body=b"/secret")]
    await tell(served)
    await served.wait(45)
    failures = [line["then"] for line in logs if line["event"] == "a notification failed"]
    assert failures == ["later", "later", "gone"]
    assert "secret" not in str(logs) + caplog.text


@pytest.fixture
async def nodes(database, logs, hook, monkeypatch):
    monkeypatch.setattr(leases, "LEASE_SECONDS", 3600)
    monkeypatch.setattr(leases, "GRACE_SECONDS", 0)
    both = [Served(database=database), Served(database=database)]
    async with AsyncExitStack() as stack:
        for node in both:
            node.settings = replace(node.settings, notify_hosts=(hook.host,))
            await stack.enter_async_context(node)
        yield both
        hook.released.set()


async def test_two_nodes_share_a_key_and_send_each_notification_once(nodes, hook):
    a, b = nodes
    for player in range(1, 21):
        await subscriber(a, hook, f"/{player}")
        await tell(b, player=player)
    ann, bo = await about_to_be_bos_turn(a, hook)
    phone = await b.player(token=bo.token)
    for _ in range(2):
        await phone.ok("notify_device", subscription=Subscriber().subscription(hook.url("/push")))
    keys = await asyncio.gather(ann.ok("notifications"), phone.ok("notifications"))
    assert keys[0]["push_key"] == keys[1]["push_key"]
    await ann.ok("move", **ann.answer())
    await asyncio.gather(a.wait(1), b.wait(1))
    wanted = [*(f"/{player}" for player in range(1, 21)), "/hook", "/push"]
    assert sorted(request.target for request in hook.received) == sorted(wanted)
    assert await rows(a, "notifications") == 0


async def test_what_a_frozen_node_was_sending_goes_when_its_lease_ends(nodes, hook):
    a, b = nodes
    await subscriber(a, hook)
    hook.answers = [HANG]
    await tell(a)
    await looks(a)
    await hook.until(1)
    await b.wait(sender.LEASE_SECONDS)
    assert len(hook.received) == 1
    await b.wait(1)
    await eventually(lambda: len(hook.received) == 2)
