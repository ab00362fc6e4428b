"""Leaving tables on a release's server, and finding them whole on today's, by the protocol."""

from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from random import Random

from tests.release.comparing import assert_kept
from tests.release.player import make_a_move, play_to_the_end, player

NAMES = ("Ann", "ひなた")
FEWEST_MOVES = 6


@dataclass
class StoredTable:
    code: str
    tokens: list[str]
    sights: list[dict]
    """What each player, and last a spectator, could learn of it from the release."""
    password: str | None = None
    last_move: dict | None = None
    public_before_last_move: dict | None = None


@contextmanager
def new_table(address, game, seats=2, **fields):
    """Gives two new players, who have sat down and talked."""
    with player(address, NAMES[0]) as ann, player(address, NAMES[1]) as hinata:
        code = ann.ok("create", game=game, seats=seats, **fields)["table"]
        hinata.ok("join", table=code, password=fields.get("password"), entropy="abc123")
        ann.ok("chat", text=f"Shall we play {game}?")
        hinata.ok("chat", text="よろしく 🎲")
        ann.catch_up(hinata.seq)
        yield [ann, hinata]


@contextmanager
def returning(address, stored):
    """Gives the table's players, known only by their tokens, back in their seats."""
    with ExitStack() as stack:
        players = []
        for seat, (name, token) in enumerate(zip(NAMES, stored.tokens, strict=True)):
            players.append(stack.enter_context(player(address, name, token=token)))
            assert players[-1].ok("join", table=stored.code)["seat"] == seat
        yield players


def remember(address, players, **fields):
    stored = StoredTable(players[0].table["code"], [each.token for each in players], [], **fields)
    stored.sights = _sights(address, stored)
    return stored


def write_waiting_table(address, game):
    """It has a free seat, and nothing about it is left at its default."""
    with player(address, "Anyone") as anyone:
        offered = next(each for each in anyone.ok("games")["games"] if each["id"] == game)
    options = {
        name: next(choice for choice in option["choices"] if choice != option["default"])
        for name, option in offered["options"].items()
    }
    fields = {"options": options, "clock": 86_400, "hints": True, "listed": False}
    with new_table(address, game, seats=3, **fields) as players:
        return remember(address, players)


def write_mid_game_table(address, game, most_moves=30):
    """Where the game allows, it stops after a move that can be undone, since that is stored too."""
    rng = Random(game)
    while True:
        with new_table(address, game) as players:
            ann = players[0]
            ann.ok("start")
            for count in range(1, most_moves + 1):
                before, move = ann.view["public"], make_a_move(players, rng)
                if count >= FEWEST_MOVES and ann.table["undo"] is not None:
                    break
            if not ann.table["result"]:  # By luck, a game can be over this soon.
                return remember(address, players, last_move=move, public_before_last_move=before)


def write_finished_table(address, game):
    with new_table(address, game, seats=3) as players:
        players[0].ok("add_bot")
        players[0].ok("start")
        play_to_the_end(players, Random(game))
        players[1].catch_up(players[0].seq)
        return remember(address, players)


def write_table_with_a_bot(address, game):
    """Its bot may move at any time, so what the players saw is not kept."""
    with new_table(address, game, seats=3) as players:
        players[0].ok("add_bot")
        players[0].ok("start")
        make_a_move(players, Random(game))
        return StoredTable(players[0].table["code"], [each.token for each in players], [])


def write_locked_table(address, game, password):
    with new_table(address, game, seats=3, password=password) as players:
        return remember(address, players, password=password)


def check_whole(address, stored, same_rules=True):
    for old, new in zip(stored.sights, _sights(address, stored), strict=True):
        # Loading may add a patch, which brings the views up to date.
        assert new["seq"] >= old["seq"]
        new |= {"seq": old["seq"], "history": new["history"][: len(old["history"])]}
        new["revealed"] = new["revealed"][: len(old["revealed"])]
        if not same_rules and old["view"]["prompt"]:
            assert new["view"]["prompt"]
            new["view"] = new["view"] | {"prompt": old["view"]["prompt"]}
        assert_kept(old, new)


def check_mid_game_table(address, stored, same_rules):
    check_whole(address, stored, same_rules)
    with returning(address, stored) as players:
        last = stored.last_move
        mover = players[last["seat"]]
        # A client that never heard the `ok` before the upgrade sends its move again.
        assert mover.ok("move", **last["request"])["seq"] == last["seq"]
        if mover.table["undo"] is not None:
            players[0].catch_up(mover.ok("undo")["seq"])
            assert_kept(stored.public_before_last_move, players[0].view["public"])
        check_plays_to_the_end(players)


def check_plays_to_the_end(players):
    result = play_to_the_end(players, Random(0))
    table = players[0].table
    assert (table["status"], len(result["scores"])) == ("finished", len(table["seats"]))
    # The old steps and the new ones make one history.
    assert players[0].history(everything=True)[-1]["view"]["public"] == players[0].view["public"]


def _sights(address, stored):
    with returning(address, stored) as players, player(address, "Watcher") as watcher:
        watcher.ok("watch", table=stored.code, password=stored.password)
        return [_sight(viewer) for viewer in [*players, watcher]]


def _sight(viewer):
    code, over = viewer.table["code"], viewer.table["status"] == "finished"
    viewer.wait_until(lambda: viewer.chat)
    return {
        "view": viewer.view,
        "seq": viewer.seq,
        "chat": viewer.chat,
        "seated": viewer.seated,
        "own tables": viewer.ok("tables", mine=True)["tables"],
        "in the lobby": [each for each in viewer.ok("tables")["tables"] if each["code"] == code],
        "pack": viewer.ok("describe", game=viewer.table["game"], table=code)["pack"],
        "history": viewer.history(),
        "revealed": viewer.history(everything=True) if over else [],
    }
