import pytest

from tests.playthroughs.record import FOLDER, GAMES, TABLES, file_of, play_through


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_the_rules_still_give_the_recorded_game(game, seats):
    recorded = file_of(game, seats).read_text("utf-8").splitlines()
    lines = zip(play_through(game, seats).splitlines(), recorded, strict=True)
    for number, (played, wanted) in enumerate(lines, 1):
        assert played == wanted, f"Line {number}. If the rules were to change: make playthroughs"


def test_there_is_one_for_each_game_at_each_number_of_seats():
    due = {(g.id, seats) for g in GAMES.values() for seats in range(g.min_seats, g.max_seats + 1)}
    assert set(TABLES) == due
    assert set(FOLDER.iterdir()) == {file_of(*table) for table in due}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_value_of_every_option_comes_up(game):
    chosen = [options for (name, _), (_, options) in TABLES.items() if name == game.id]
    played = {pair for options in chosen for pair in game.settle_options(options).items()}
    assert played == {(name, c) for name, option in game.options.items() for c in option.choices}
