"""Learning a game at a phone, by tapping only what is in sight."""

import re
from random import Random

import pytest
from playwright.async_api import expect

from tableside_server.bots.choosing import choose
from tableside_server.kit.match import Match
from tableside_server.kit.registry import installed_games
from tests.support.playing import seed
from tests.support.positions import busiest_positions, table_at
from tests.support.sampling import games_in_turn
from tests.support.simulated import endgame
from tests.support.tapping import SIGHT, Tapper, viewport

GAMES = installed_games()
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


async def guest(phones, size="phone", path="", **options):
    phone = await phones(viewport=viewport(size), **options)
    await phone.page.add_init_script(path=SIGHT)
    await phone.arrive("Bo", path)
    return phone, Tapper(phone, None)


def box_of(phone, game):
    return phone.page.locator(".box").filter(has=phone.page.locator(f"[src*='{game.id}']"))


async def follow_the_lesson(tapper, on_page):
    """Give the pages, up to the last one, where it stops."""
    page, pages = tapper.page, []
    ways_on = [".moment .main", ".reading .main", ".confirm .main", ".lit", ".dock .offer"]
    for _ in range(150):
        await page.wait_for_selector(", ".join(ways_on))
        for text in await page.locator(".reading .taught, .question.taught").all_text_contents():
            if pages[-1:] != [text]:
                pages.append(text)
                await on_page(len(pages) - 1)
        if len(pages) == int((await page.locator(".turn h2").text_content()).split("/")[1]):
            return pages
        for selector in ways_on:
            if found := await tapper.in_sight(selector):
                await tapper.tap(found[0])
                break
    raise AssertionError(f"The lesson is stuck at: {pages[-1]}")


@pytest.mark.parametrize(
    ("game", "size", "lang"),
    games_in_turn(GAMES.values(), [("small", "en"), ("sideways", "ja")]),
    ids=lambda it: getattr(it, "id", None),
)
async def test_a_lesson_is_one_touch_away_and_all_in_sight(served, phones, game, size, lang):
    phone, tapper = await guest(phones, size, locale=lang)
    await box_of(phone, game).locator(".main").click()
    names, faults = [name for step in game.lesson.steps for name in step.say], []

    async def check(number):
        found = await phone.page.evaluate("faults([], 2)")
        pointed = await phone.page.locator("[data-happening]").count()
        if names[number] in game.lesson.show and not pointed:
            found.append("it points at nothing")
        faults.extend((names[number], fault) for fault in found)

    pages = await follow_the_lesson(tapper, check)
    assert pages == [game.texts(lang)[f"lesson.{name}"] for name in names]
    assert not faults, "\n".join(map(str, faults))
    await tapper.tap(".reading .main")
    await expect(phone.page.locator(".turn p")).to_contain_text(re.compile("Lesson|レッスン"))
    await phone.page.wait_for_selector(".tip")


async def test_a_lesson_from_the_waiting_room_keeps_the_seat_and_tells_of_the_start(served, phones):
    (ann,) = await served.open_table("petrichor", people=1)
    bo, _ = await guest(phones, path=f"#{ann.table['code']}")
    await bo.press("Learn to play (your seat is kept)")
    await bo.shows("Lesson 1/")
    assert await bo.serious_violations() == []
    await bo.page.reload()
    await bo.press("Skip")
    await bo.page.wait_for_selector(".tip")
    await ann.catch_up()
    await ann.until(lambda: ann.pushes("presence")[-1]["connected"] == [True, True])
    await ann.ok("start")
    await bo.shows("Your game has started")
    await bo.press("Back to your table")
    await expect(bo.page.locator(".seat.you")).to_have_attribute("data-seat", "1")


async def test_the_front_page_and_a_game_against_bots_in_two_touches(served, phones):
    for _ in range(12):
        await served.open_table(people=1)
    bo, tapper = await guest(phones)
    fetched = []
    bo.page.on("request", lambda request: fetched.append(request.url))
    await expect(bo.page.locator(".listing")).to_have_count(12)
    assert len(await tapper.in_sight(".ways .button")) >= 3
    assert await bo.serious_violations() == []
    await box_of(bo, GAMES["hiizuru"]).get_by_text("Play against bots").click()
    await bo.shows(re.compile("as printed"))
    await tapper.tap("dialog .main")
    await bo.page.wait_for_selector(".zone")
    boards = {url.split("/")[4] for url in fetched if "/boards/" in url and "cover" not in url}
    assert boards == {"hiizuru"}
    watcher = await served.spectator(bo.page.url.partition("#")[2])
    assert (watcher.table["options"]["difficulty"], watcher.table["seats"][1]["bot"]) == (
        "easy",
        True,
    )
    await bo.menu("Back to the lobby")
    own = f"#{watcher.table['code']}"
    await expect(bo.page.locator(".listing").first).to_have_attribute("href", own)


async def test_a_tip_comes_once_and_a_hint_lights_its_move(served, phones):
    game = GAMES["story-of-stories"]
    state = Match.start(game, game.pack, 2, {}, seed(1)).state
    state.leader = state.active = 0
    state.players[0].hand = [state.lands["spring"][0], "witch"]
    players = await table_at(served, game, 2, state, hints=True)
    tapper = await Tapper.seated(await phones(), players[0])
    page = tapper.page
    await expect(page.locator(".tip")).to_contain_text(game.texts()["tip.action"])
    await tapper.phone.menu("Turn tips off")
    await expect(page.locator(".tip")).to_have_count(0)
    await tapper.phone.menu("Turn tips on")
    await expect(page.locator(".tip")).to_have_count(1)

    seq = players[0].seq
    await tapper.tap("[data-key=hint]")
    await expect(page.locator(".confirm")).to_contain_text("Hint:")
    assert await tapper.in_sight(".chosen")
    await players[0].catch_up()
    assert players[0].seq == seq
    await tapper.tap(".confirm .main")
    await players[0].until(lambda: players[0].seq > seq)
    await page.wait_for_function("() => localStorage.tableside.includes('story-of-stories action')")
    await tapper.open_table()
    await expect(page.locator(".tip", has_text=game.texts()["tip.action"])).to_have_count(0)


@each_game
async def test_all_on_the_table_leads_to_the_rules_and_every_icon_has_a_label(served, phones, game):
    state, seat = list(busiest_positions(game, 2).values())[-1]
    players = await table_at(served, game, 2, state)
    tapper = await Tapper.seated(await phones(viewport=viewport("laptop")), players[seat])
    page = tapper.page
    await tapper.tap("[data-key=inspect]")
    unexplained = await page.locator(":is(.zone, .hand) :is(.thing, .icon)").evaluate_all(
        """(all) => all.flatMap((it) => {
            it.dispatchEvent(new MouseEvent("contextmenu", { bubbles: true }));
            const wanted = it.matches(".icon") ? `[data-icon="${it.dataset.icon}"]` : ".button";
            if (document.querySelector(`.note ${wanted}`)) return [];
            return it.dataset.key ?? it.dataset.icon;
        })"""
    )
    assert sorted(set(unexplained)) == []

    await page.locator(".zone .thing").first.dispatch_event("contextmenu")
    await tapper.tap(".note .button")
    assert await tapper.in_sight(".entry.sought")
    await tapper.phone.press("Close")
    await tapper.resize("phone")
    await tapper.tap("[data-key=rules]")
    assert len(await tapper.in_sight(".aid p")) == sum(key[:5] == "help." for key in game.texts())
    labels = await page.locator(".rules .legend li").all_text_contents()
    assert len(set(labels)) == len(labels)


@pytest.mark.parametrize("game", ["petrichor", "cryptic-nature"])
async def test_the_standing_foretells_the_ending_which_adds_up(served, phones, game):
    game = GAMES[game]
    match = endgame(game, deal=1, moves=3)
    players = await table_at(served, game, 2, match.state.copy())
    tapper = await Tapper.seated(await phones(reduced_motion="no-preference"), players[0])
    page = tapper.page
    await tapper.tap(".seat.you")
    foretold = sum(it.points for it in match.earnings(0) if it.seat == 0)
    await expect(page.locator("dialog tfoot td").last).to_have_text(str(foretold))
    await tapper.phone.press("Close")

    while match.waiting:
        seat = match.waiting[0]
        move = choose("normal", match, seat, Random(1))
        await players[seat].catch_up()
        await players[seat].ok(
            "move", **players[seat].answer(match.prompts[seat].moves.index(move))
        )
        match.play(seat, move)
    while not await page.locator(".ending").count():
        await page.wait_for_selector(".moment")
        if not await page.locator(".ending").count():
            await tapper.tap(".moment .main")
    await expect(page.locator(".ending .sum")).to_have_text(list(map(str, match.result.scores)))
    delays = "all => all.map((it) => parseFloat(getComputedStyle(it).animationDelay))"
    delays = await page.locator(".ending .line").evaluate_all(delays)
    assert delays == sorted(set(delays))
    await expect(page.locator(".graph polyline")).to_have_count(2)
    await expect(page.locator(".ending .reason").first).to_be_hidden()
    await page.locator(".ending .line button").first.click()
    await expect(page.locator(".ending .reason").first).to_be_visible()


async def test_sounds_are_played_until_they_are_muted(served, phones):
    ann, bo = await served.started_table()
    tapper = await Tapper.seated(await phones(), bo)
    await tapper.page.evaluate(
        """() => { window.notes = 0; const real = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (when) { notes++; real.call(this, when); } }"""
    )
    await tapper.phone.press("Log")
    await ann.ok("move", **ann.answer())
    await tapper.page.wait_for_function("() => notes > 0")
    await tapper.phone.menu("Turn the sound off")
    await tapper.page.evaluate("notes = 0")
    await ann.ok("undo")
    await tapper.phone.logs("took back")
    assert await tapper.page.evaluate("notes") == 0
