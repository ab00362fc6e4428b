"""The kit's reference page is complete, and its whole examples run."""

import re
import sys
from pathlib import Path
from types import ModuleType

import msgspec

from tableside_client.boards import Scene
from tableside_server import kit
from tableside_server.kit import contract
from tableside_server.kit.match import Match

PAGE = (Path(__file__).parents[1] / "docs/kit.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"```python (\w+)\.py\n(.*?)```", PAGE, re.DOTALL))


def test_it_names_all_that_is_public():
    prose = re.sub(r"```.*?```", "", PAGE, flags=re.DOTALL)
    named = set(re.findall(r"\w+", " ".join(re.findall("`([^`]+)`", prose))))
    assert {*kit.__all__, *contract.__all__, *kit.Prompt.__struct_fields__} - named == set()


def test_its_game_keeps_the_contract_and_its_board_draws_it(monkeypatch):
    modules = {name: ModuleType(name) for name in EXAMPLES}
    for name, module in modules.items():
        monkeypatch.setitem(sys.modules, name, module)
        exec(EXAMPLES[name], vars(module))
    game, board = modules["auction"].GAME, modules["terminal"].BOARD
    contract.check_game(game)

    match = Match.start(game, game.pack, 2, {}, bytes(32))
    match.play(0, game.state_type.bid(70))
    view = msgspec.to_builtins({"public": match.public(), "private": match.private(0)})
    scene = Scene(view, {}, None)
    assert (board.draw(scene).plain, board.hand(scene).plain) == ("Bids made: 1", "Your bid: 70")
