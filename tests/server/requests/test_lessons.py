from dataclasses import replace

import pytest

from tableside_server.kit.registry import installed_games

GAME = "story-of-stories"


async def learner(served, game=GAME):
    ann = await served.player()
    await ann.ok("learn", game=game)
    return ann


async def follow(peer, moves=100):
    """Make that many of the lesson's moves, and give the pages that were shown."""
    pages = []
    for _ in range(moves):
        await peer.until(
            lambda: peer.table["lesson"]["pages"] or not peer.table["lesson"]["guiding"]
        )
        lesson = peer.table["lesson"]
        assert lesson["guiding"]
        pages += [page["text"] for page in lesson["pages"]]
        if lesson["move"] is None:
            break
        assert lesson["move"] in peer.prompt["moves"]
        await peer.ok("move", prompt=peer.prompt["id"], move=lesson["move"])
    return pages


@pytest.mark.parametrize("game", installed_games())
async def test_a_lesson_runs_to_its_end_with_a_score_and_goes_on_as_a_game(served, game):
    ann = await learner(served, game)
    pages = await follow(ann)
    assert len(pages) == ann.table["lesson"]["length"]
    assert pages[0] == "lesson.goal"
    words = " ".join(map(installed_games()[game].texts().get, pages)).split()
    assert len(words) <= 500, "At 150 words a minute, and with its moves, it would take too long."
    earnings = (await ann.ok("standing"))["earnings"]
    assert sum(it["points"] or 0 for it in earnings if it["seat"] == 0) > 0

    await ann.ok("end_lesson")
    assert ann.table["lesson"]["guiding"] is False
    while ann.table["status"] == "playing" and ann.table["waiting"] != [1]:
        await ann.ok(
            "move", **{k: v for k, v in (await ann.ok("hint")).items() if k in ("prompt", "move")}
        )
    seq = ann.seq
    await ann.until(lambda: ann.seq > seq)
    assert ann.table["seats"][1]["bot"]


async def test_a_restart_keeps_the_place_in_a_lesson(served):
    whole = await follow(await learner(served))
    ann = await learner(served)
    before = await follow(ann, moves=2)
    await served.restart()
    assert before + await follow(await served.resume(ann)) == whole


async def test_another_move_ends_the_guiding_but_not_the_game(served):
    ann = await learner(served)
    assert (await ann.ok("hint"))["move"] == ann.table["lesson"]["move"] != {"action": "draw"}
    await ann.ok("move", prompt=ann.prompt["id"], move={"action": "draw"})
    assert (ann.table["lesson"]["guiding"], ann.table["status"]) == (False, "playing")


async def test_only_a_lesson_has_its_deal_and_its_mark(served):
    ann, bo = await learner(served), await learner(served)
    assert ann.view["private"] == bo.view["private"]
    fixed = ann.table["fairness"]["commitment"]
    assert [table["lesson"] for table in (await ann.ok("tables", mine=True))["tables"]] == [True]
    assert (await ann.ok("tables"))["tables"] == []
    await ann.ok("end")
    await ann.ok("rematch")
    assert "lesson" not in ann.table
    assert ann.table["fairness"]["commitment"] != fixed
    for field in ("seed", "deal", "lesson"):
        assert await ann.refused("create", game=GAME, seats=2, **{field: 1}) == "bad_request"
    assert await ann.refused("learn", game="showdown") == "not_found"


async def test_learning_gives_up_no_seat_and_only_the_learner_can_skip(served):
    ann, bo = await served.open_table(GAME)
    code = ann.table["code"]
    await bo.ok("learn", game=GAME)
    assert await (await served.spectator(bo.table["code"])).refused("end_lesson") == "not_allowed"
    await ann.ok("start")
    assert (await bo.ok("join", table=code))["seat"] == 1


async def test_a_hosts_own_pack_changes_the_rules_entries_but_not_the_lesson(served):
    game = served.games[GAME]
    cards = {**game.pack.cards, "wolf": 13}
    served.games[GAME] = replace(game, chosen_pack=type(game.pack)(cards=cards, storm=False))
    ann = await served.player()

    async def entries(**fields):
        chapters = (await ann.ok("describe", game=GAME, **fields))["rulebook"]
        return {it["id"]: it["text"] for it in chapters[-1]["entries"]}

    code = (await ann.ok("learn", game=GAME))["table"]
    assert await follow(ann)
    hosts, lessons = await entries(), await entries(table=code)
    assert ("13" in hosts["wolf"], "storm" in hosts) == (True, False)
    assert ("13" in lessons["wolf"], "storm" in lessons) == (False, True)
