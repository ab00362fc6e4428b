"""Seats, another game, resigning, take-backs and spectators, in the browser."""

import re
from random import Random

from playwright.async_api import expect

from tests.support.nights import open_night, seat
from tests.support.peer import catch_up, finish

COUNT_WAKE_LOCKS = """window.locks = 0;
Object.defineProperty(navigator, "wakeLock", {value: {
    request: async () => (locks++, {release: () => locks--})}})"""


async def phone_of(phones, peer, path=""):
    phone = await phones()
    await phone.page.add_init_script(COUNT_WAKE_LOCKS)
    await phone.arrive_as(peer, path or f"#{peer.table['code']}")
    return phone


def names(peer):
    return [each and each["name"] for each in peer.table["seats"]]


async def test_choosing_seats_and_banning_a_player(served, phones):
    ann, bo = await served.open_table(seats=3, people=2)
    host, guest = await phone_of(phones, ann), await phone_of(phones, bo)
    await guest.press("Sit here")
    await ann.until(lambda: names(ann) == ["Ann", None, "Bo"])
    await host.press("Swap two seats")
    await host.press("1. Ann")
    await host.press("3. Bo")
    await host.press("Allow them")
    await ann.until(lambda: names(ann) == ["Bo", None, "Ann"] and ann.table.get("take_backs"))
    assert await host.serious_violations() == []

    await host.press("Remove")
    await host.press("Remove and ban")
    await guest.shows("The host has freed your seat.")
    await guest.page.goto(f"{guest.root}#{ann.table['code']}")
    await guest.shows("You have been banned from this table.")


async def test_resigning_and_then_another_game_that_a_tv_follows(served, phones):
    ann, bo = await served.started_table()
    code = ann.table["code"]
    quitter, winner = await phone_of(phones, ann), await phone_of(phones, bo)
    tv = await phone_of(phones, await served.player("TV"), f"#{code}/tv")
    await quitter.page.wait_for_function("() => locks === 1")
    await quitter.menu("Resign")
    await quitter.press("Resign")
    await expect(winner.page.locator(".ending")).to_contain_text(
        re.compile("Won by Bo.*Ann resigned.*not scored")
    )
    await expect(winner.page.locator("[data-seat='0']").get_by_title("resigned")).to_be_visible()
    await quitter.page.wait_for_function("() => locks === 0")

    await winner.press("Play another game")
    await winner.press(title := served.games["petrichor"].title)
    await quitter.shows(f"Bo asks you all to play {title} next.")
    assert await quitter.serious_violations() == []
    await quitter.press("Join")
    await quitter.shows("The game has not started")
    await tv.logs("Bo")
    await tv.page.clock.fast_forward(6000)
    await expect(tv.page).to_have_url(f"{winner.page.url}/tv")
    await tv.shows("The game has not started")
    assert await tv.page.evaluate("locks") == 1


async def test_a_take_back_says_what_was_revealed_and_is_struck_from_the_log(served, phones):
    players = ann, bo = await served.started_table(take_backs=True)
    asker, voter = await phone_of(phones, ann), await phone_of(phones, bo)
    await ann.ok("move", **ann.answer())
    await asker.menu("Take back your last turn")
    await asker.press("Take it back")
    await voter.shows("Ann asks to take back 1 move.")
    await voter.shows("Nothing was revealed")
    await asker.press("Withdraw")
    await expect(voter.page.locator(".moment")).to_have_count(0)

    await catch_up(players)
    await bo.ok("move", **bo.answer())
    await asker.menu("Take back your last turn")
    await asker.press("Take it back")
    await voter.shows("take back 2 moves")
    await voter.shows("Something was revealed")
    await asker.shows("Withdraw")
    assert await voter.serious_violations() == []
    await voter.press("Agree")
    struck = [re.compile("Ann laid"), re.compile("Bo laid")]
    await expect(asker.page.locator(".log .taken-back")).to_have_text(struck)
    await voter.page.reload()
    await expect(voter.page.locator(".log .taken-back")).to_have_text(struck)


async def test_muting_and_sending_away_a_spectator(served, phones):
    ann, bo = await served.started_table()
    pest = await served.spectator(ann.table["code"])
    host = await phone_of(phones, ann)
    watcher = await phone_of(phones, pest, f"#{ann.table['code']}/watch")
    await pest.ok("chat", text="spam")
    await host.logs("spam")
    await host.menu("Mute someone")
    await host.press("Mute")
    await host.page.reload()
    await host.shows("Lay a card.")
    await pest.ok("chat", text="more spam")
    await bo.ok("chat", text="hello")
    await host.logs("hello")
    await expect(host.page.locator(".frame")).not_to_contain_text("spam")
    await expect(host.page.locator(".badge")).to_have_text("1unread")

    await host.menu("Who is watching")
    await host.press("Unmute")
    await host.logs("more spam")
    assert await host.serious_violations() == []
    await host.press("Ban")
    await watcher.shows("The host has sent you away")
    await host.press("Lift every ban")
    await host.shows("Nobody is banned now.")
    await pest.ok("watch", table=ann.table["code"])
    await host.press("Close the table to spectators")
    await host.shows("This table is closed to spectators.")


async def test_an_organiser_who_only_watches_has_the_hosts_controls(served, phones):
    night, olga, guests = await open_night(served)
    table = await seat(olga, guests, start=False, seats=3)
    phone = await phone_of(phones, olga, f"#{table}/watch")
    await expect(phone.page.locator(".invitation .code")).to_have_text(night)
    await phone.press("Add a bot")
    await phone.press("Start the game")
    await phone.menu("End the game for everyone")
    await phone.press("Yes")
    await phone.press("Back to the night")
    await expect(phone.page).to_have_url(f"{phone.root}#{night}")


async def test_a_lesson_does_not_accept_an_invitation(served, phones):
    players = ann, bo = await served.started_table()
    await finish(players, Random(1))
    await ann.ok("rematch")
    lesson = (await bo.ok("learn", game="petrichor"))["table"]
    phone, sent = await phones(), []
    phone.page.on("websocket", lambda socket: socket.on("framesent", lambda it: sent.append(it)))
    await phone.arrive_as(bo, f"#{lesson}")
    while not any('"detach"' in frame for frame in sent):
        await phone.pause()
        await ann.catch_up()
        assert ann.table.get("invited") == [1]
