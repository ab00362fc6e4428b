"""One person on several devices, and the ways back after losing one."""

from random import Random

import pytest
from websockets.exceptions import ConnectionClosed

from tableside_server.settings import CODE_MS, USUAL_LIMITS, Rate
from tableside_server.storage import people
from tableside_server.storage.database import OutcomeUnknown
from tableside_server.storage.sqlite import FILE_NAME
from tests.support.peer import finish


async def linked(served, to, **fields):
    return await served.player("Ann", device_code=(await to.ok("link_device"))["code"], **fields)


async def hello_refused(served, **fields):
    return await (await served.connect()).refused("hello", name="Ann", **fields)


async def closing_code(peer):
    with pytest.raises(ConnectionClosed) as closed:
        await peer.until(lambda: False)
    return closed.value.rcvd.code


async def codes_of(peer, **fields):
    return [row["code"] for row in (await peer.ok("tables", mine=True, **fields))["tables"]]


async def test_a_linked_device_has_its_own_token_and_the_same_seats(served):
    ann, _ = await served.started_table()
    code = (await ann.ok("link_device"))["code"]
    await served.restart()
    phone = await served.connect()
    wide = code.lower().replace("-", "　").translate({n: n + 0xFEE0 for n in range(33, 127)})
    hello = await phone.hello("Ann", device_code=wide)
    assert (hello["seated"], hello["token"] == ann.token) == ([ann.table["code"]], False)
    assert (await phone.ok("join", table=ann.table["code"]))["seat"] == 0
    assert phone.view["private"] == ann.view["private"]
    assert await hello_refused(served, device_code=code) == "unauthorized"


async def test_a_code_expires_and_gives_way_to_the_next(served):
    ann = await served.player()
    first, second = [await ann.ok("link_device") for _ in range(2)]
    assert second["expires"] == served.clock.unix_ms() + CODE_MS
    assert await hello_refused(served, device_code=first["code"]) == "unauthorized"
    assert await hello_refused(served, device_code="") == "unauthorized"
    await served.wait(CODE_MS / 1000)
    assert await hello_refused(served, device_code=second["code"]) == "unauthorized"


async def test_a_hello_that_is_refused_leaves_the_code_unused(served):
    await served.restart(password="sesame")
    code = (await (await served.player(password="sesame")).ok("link_device"))["code"]
    assert await hello_refused(served, device_code=code) == "unauthorized"
    fields = {"device_code": code, "password": "sesame"}
    assert await hello_refused(served, **fields, token="unknown") == "unauthorized"
    assert await hello_refused(served, **fields, recovery_key=code) == "bad_request"
    await served.player(**fields)


async def test_linking_keeps_the_games_of_both_even_for_a_tab_that_was_open_before(served):
    (laptop, _), (phone, _) = await served.started_table(), await served.started_table(password="x")
    finished = await served.started_table()
    await finish(finished, Random(1))
    theirs = [phone.table["code"], laptop.table["code"]]
    assert (await linked(served, laptop, token=phone.token)).token == phone.token
    await linked(served, phone, token=finished[1].token)
    for peer in (laptop, phone):
        assert await codes_of(peer) == theirs
        assert await codes_of(peer, finished=True) == [finished[0].table["code"]]
    assert (await laptop.ok("join", table=theirs[0]))["seat"] == 0
    assert len((await laptop.ok("devices"))["devices"]) == 3


async def test_two_seats_at_one_table_can_both_be_played_after_linking(served):
    ann, bo, _ = await served.started_table(seats=3)
    code, both = ann.table["code"], await linked(served, ann, token=bo.token)
    assert [row["you"] for row in (await both.ok("tables", mine=True))["tables"]] == [1, 0]
    assert (await both.ok("join", table=code))["seat"] == 1
    assert (await both.ok("join", table=code, seat=0))["seat"] == 0
    assert await both.refused("join", table=code, seat=2) == "not_allowed"


async def test_signing_a_device_out_cuts_it_off_and_cancels_its_code(served):
    ann, _ = await served.started_table()
    await served.wait(1)
    phone = await linked(served, ann, device="Firefox, Android")
    code = (await phone.ok("link_device"))["code"]
    own, other = (await ann.ok("devices"))["devices"]
    assert (own["current"], other["current"], other["device"]) == (True, False, "Firefox, Android")
    assert await (await served.player()).refused("sign_out", device=other["id"]) == "not_found"
    await ann.ok("sign_out", device=other["id"])
    assert await closing_code(phone) == 1008
    for stale in ({"token": phone.token}, {"device_code": code}):
        assert await hello_refused(served, **stale) == "unauthorized"
    await ann.ok("move", **ann.answer())


async def test_a_recovery_key_works_again_and_again_until_the_next_is_made(served):
    ann, _ = await served.started_table()
    assert not (await ann.ok("devices"))["has_recovery_key"]
    old, key = [(await ann.ok("make_recovery_key"))["key"] for _ in range(2)]
    assert (await ann.ok("devices"))["has_recovery_key"]
    for _ in range(2):
        assert await codes_of(await served.player(recovery_key=key)) == [ann.table["code"]]
    assert await hello_refused(served, recovery_key=old) == "unauthorized"


async def test_recovering_with_too_many_devices_signs_out_the_stalest(served, monkeypatch):
    monkeypatch.setattr(people, "MOST_DEVICES", 2)
    ann = await served.player()
    key = (await ann.ok("make_recovery_key"))["key"]
    await served.wait(1)
    second = await served.player(recovery_key=key)
    assert await second.refused("link_device") == "not_allowed"
    await served.player(recovery_key=key)
    assert await closing_code(ann) == 1008
    assert len((await second.ok("devices"))["devices"]) == 2


async def test_no_secret_is_stored_or_logged_even_with_once(served, logs):
    ann = await served.player()
    first = await ann.ok("link_device", once="a")
    assert (await ann.ok("link_device", once="a"))["code"] == first["code"]
    secrets = [first["code"], (await ann.ok("make_recovery_key", once="b"))["key"], ann.token]
    stored = b"".join(file.read_bytes() for file in served.folder.glob(f"{FILE_NAME}*"))
    for secret in secrets:
        for form in (secret, secret.replace("-", "")):
            assert form.encode() not in stored + repr(logs).encode()


async def test_guessing_is_limited_but_keeps_out_no_known_device(served):
    await served.restart(limits=USUAL_LIMITS._replace(guesses=Rate(0.2, 2)))
    ann = await served.player()
    key = (await ann.ok("make_recovery_key"))["key"]
    for guess in ({"device_code": "A" * 12}, {"recovery_key": "A" * 24}):
        assert await hello_refused(served, **guess) == "unauthorized"
    assert await hello_refused(served, recovery_key=key) == "rate_limited"
    await served.player(token=ann.token)


async def test_a_deleted_identity_is_gone_and_its_games_go_on(served):
    ann, bo = await served.started_table(slow=True)
    (host,), alone = await served.open_table(people=1), await served.player(token=ann.token)
    await alone.ok("create", game="showdown", seats=2)
    guest = await linked(served, ann)
    await guest.ok("join", table=host.table["code"])
    key = (await ann.ok("make_recovery_key"))["key"]
    await ann.ok("delete_identity")
    assert [await closing_code(peer) for peer in (ann, alone, guest)] == [1008] * 3
    await served.wait(1)
    await bo.catch_up()
    assert (bo.table["seats"][0]["bot"], bo.table["host"]) == (True, 1)
    listed = (await bo.ok("tables"))["tables"]
    assert [[bool(seat) for seat in row["seats"]] for row in listed] == [[True, False], [True] * 2]
    for stale in ({"token": ann.token}, {"recovery_key": key}):
        assert await hello_refused(served, **stale) == "unauthorized"
    assert await codes_of(await served.player()) == []


async def test_signing_a_device_out_cancels_the_code_that_it_made_for_a_seat(served):
    ann, _ = await served.started_table()
    stolen = await linked(served, ann)
    await stolen.ok("join", table=ann.table["code"])
    code = (await stolen.ok("transfer"))["code"]
    (other,) = [it for it in (await ann.ok("devices"))["devices"] if not it["current"]]
    await ann.ok("sign_out", device=other["id"])
    await closing_code(stolen)
    await served.wait(1)
    assert await (await served.player()).refused("claim", code=code) == "not_found"


async def test_a_sign_out_that_is_in_doubt_makes_the_device_reconnect(served):
    ann = await served.player()
    phone, store = await linked(served, ann), served.app.store
    (other,) = [it for it in (await ann.ok("devices"))["devices"] if not it["current"]]
    commit = store.commit
    store.commit = lambda work, done: commit(work, lambda _: done(OutcomeUnknown("lost")))
    await ann.post("sign_out", device=other["id"])
    assert await closing_code(phone) == 1011


async def test_a_rematch_has_a_bot_for_someone_who_has_deleted_their_identity(served):
    ann, bo = await served.started_table()
    await ann.ok("end")
    await bo.ok("delete_identity")
    await closing_code(bo)
    await served.wait(1)
    await ann.ok("rematch")
    assert ann.table["seats"][1]["bot"]


async def test_what_was_sent_behind_a_deletion_is_not_carried_out(served):
    ann = await served.player()
    await ann.post("delete_identity")
    for _ in range(3):
        await ann.post("create", game="showdown", seats=2)
    assert await closing_code(ann) == 1008
    await served.settle()
    assert (await (await served.player()).ok("tables"))["tables"] == []
