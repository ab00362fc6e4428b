"""A store that a release wrote opens whole under today's server, and its games go on."""

import json
from dataclasses import dataclass

import pytest

from tests.release import stored_tables
from tests.release.comparing import assert_kept
from tests.release.edited_packs import edited_pack
from tests.release.installation import FLAT_OUT, PROGRAMS, TODAY, Installation
from tests.release.player import player
from tests.release.stored_tables import check_plays_to_the_end, check_whole, returning

WRITERS = {
    "waiting": stored_tables.write_waiting_table,
    "mid-game": stored_tables.write_mid_game_table,
    "finished": stored_tables.write_finished_table,
    "with a bot": stored_tables.write_table_with_a_bot,
}
PASSWORDS = {
    "ascii": "Open Sesame",
    # A combining accent, a full-width letter and half-width kana: every normal form changes it.
    "not_normalised": "cafe\u0301 \u00e9 \uff21 \uff76\uff9e",
}
SHORT_GAME = "story-of-stories"


@dataclass
class Upgraded:
    """Today's server on the release's store. Each table in it is changed by one test only."""

    address: str
    new: Installation
    flags: list[str]
    tables: dict
    transfer_code: str


def write_tables(address, games):
    tables = {(kind, g): write(address, g) for kind, write in WRITERS.items() for g in games}
    for name, password in PASSWORDS.items():
        tables["locked", name] = stored_tables.write_locked_table(address, SHORT_GAME, password)
    tables["moving"] = stored_tables.write_waiting_table(address, SHORT_GAME)
    with returning(address, tables["moving"]) as players:
        return tables, players[1].ok("transfer")["code"]


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def upgraded(request, release, installed, tmp_path_factory):
    home = tmp_path_factory.mktemp("store")
    old, new = installed.at_home(home), TODAY.at_home(home)
    # SQLite gets no --data, since today's server must also look where the release did.
    flags = []
    if request.param == "postgresql":
        flags = ["--database", request.getfixturevalue("postgres").new_database()]
    # Today's server is not given this pack, and the tables must keep it.
    (home / "mine.toml").write_text(edited_pack(old, SHORT_GAME), "utf-8")
    with old.serving(*FLAT_OUT, *flags, "--pack=mine.toml") as address:
        tables, transfer_code = write_tables(address, release.games())
    with new.serving(*FLAT_OUT, *flags) as address:
        yield Upgraded(address, new, flags, tables, transfer_code)


def test_a_waiting_table_is_whole_and_starts(upgraded, game):
    stored = upgraded.tables["waiting", game]
    check_whole(upgraded.address, stored)
    with returning(upgraded.address, stored) as players:
        players[0].ok("add_bot")
        players[0].ok("start")
        check_plays_to_the_end(players)


def test_a_mid_game_table_is_whole_and_plays_to_its_end(release, upgraded, game):
    same_rules = game not in release.rules_changed_since
    stored = upgraded.tables["mid-game", game]
    stored_tables.check_mid_game_table(upgraded.address, stored, same_rules)


def test_a_bot_plays_on(upgraded, game):
    with returning(upgraded.address, upgraded.tables["with a bot", game]) as players:
        assert players[0].table["seats"][2]["bot"]
        check_plays_to_the_end(players)


def test_a_finished_table_is_whole_and_has_a_rematch(upgraded, game):
    stored = upgraded.tables["finished", game]
    check_whole(upgraded.address, stored)
    with returning(upgraded.address, stored) as (ann, _):
        assert ann.ok("rematch")["table"] != stored.code
        assert_kept(stored.sights[0]["view"]["table"]["seats"], ann.table["seats"])
        ann.ok("start")


@pytest.mark.parametrize("name", PASSWORDS)
def test_a_locked_table_takes_its_password_typed_the_same_way(upgraded, name):
    stored, address = upgraded.tables["locked", name], upgraded.address
    check_whole(address, stored)
    with player(address, "Stranger") as stranger:
        for wrong in (None, "guess"):
            refusal = stranger.ask("join", table=stored.code, password=wrong)
            assert refusal.get("code") == "wrong_password"
    # Through today's SDK too, which must not tidy the password into one that no longer fits.
    seat = upgraded.new.run_python(PROGRAMS / "join.py", address, stored.code, stored.password)
    assert seat == "2\n"


def test_a_code_for_moving_a_seat_still_works(upgraded):
    with player(upgraded.address, "Tablet") as tablet:
        claimed = tablet.ok("claim", code=upgraded.transfer_code)
    assert (claimed["table"], claimed["seat"]) == (upgraded.tables["moving"].code, 1)


def test_admin_lists_every_table(upgraded):
    listed = json.loads(upgraded.new.run("admin", "list", "--all", "--json", *upgraded.flags))
    assert {table["code"] for table in listed} >= {each.code for each in upgraded.tables.values()}


def test_its_backup_is_restored_whole(old, new):
    with old.serving(*FLAT_OUT) as address:
        stored = stored_tables.write_mid_game_table(address, SHORT_GAME)
        old.run("admin", "backup", "backup.db")
    new.run("admin", "restore", "backup.db", "--data=restored")
    with new.serving(*FLAT_OUT, "--data=restored") as address:
        check_whole(address, stored, same_rules=False)
