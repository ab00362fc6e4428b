"""A pack that a person has edited: reading it as editors save it, and proving that it plays."""

import json
import re
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

import msgspec

from tableside_protocol.view import MAX_MOVES
from tableside_server.kit.chance import SEED_BYTES
from tableside_server.kit.contract import MAX_STEPS, every_table
from tableside_server.kit.game import Game
from tableside_server.kit.match import Match
from tableside_server.kit.pack_fitting import Fitter, Mistake, names_in, one_of
from tableside_server.kit.packs import BadPack

MAX_BYTES = 1_000_000
Games = Mapping[str, Game[Any]]


def exported_pack(game: Game[Any]) -> str:
    if not game.has_pack_file:
        raise BadPack(f"{game.title} has no pack.toml to export.")
    own = (game.files / "pack.toml").read_text("utf-8")
    return f'game = "{game.id}" # Which game this pack is for.\n\n{own}'


def game_with_pack(file: Path, games: Games) -> Game[Any]:
    """Return the game that the file is for, played with that file's components."""
    try:
        with file.open("rb") as stream:
            saved = stream.read(MAX_BYTES + 1)
        if len(saved) > MAX_BYTES:
            raise BadPack("A pack may be 1 MB at most.")
        raw = _parse(saved.decode(json.detect_encoding(saved), errors="replace"))
        game = _take_game(raw, games)
        fitter = Fitter(list(names_in(msgspec.to_builtins(game.pack, str_keys=True))))
        pack: Any = msgspec.convert(fitter.fit(raw, game.pack_type), game.pack_type, str_keys=True)
        game = replace(game, chosen_pack=pack)
        _try_out(game)
    except OSError as error:
        raise BadPack(f"Can't read {file}: {error.strerror}.") from None
    except RecursionError:
        raise BadPack(f"{file}: It is nested too deeply.") from None
    except BadPack as error:
        raise BadPack(f"{file}: {error}") from None
    return game


def with_packs(games: Games, files: list[Path]) -> dict[str, Game[Any]]:
    chosen: dict[str, Game[Any]] = {}
    for file in files:
        game = game_with_pack(file, games)
        if chosen.setdefault(game.id, game) is not game:
            raise BadPack(f"{file}: {game.title} has been given a pack already.")
    return {**games, **chosen}


def _parse(text: str) -> dict[str, Any]:
    # TOML forbids these line ends and marks, which editors leave and released packs may hold.
    text = re.sub(r"\r+\n?", "\n", text.strip("\ufeff\x1a"))
    try:
        raw = tomllib.loads(text)
    except ValueError as error:
        number = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(number[1]) - 1].strip()[:60] if number else ""
        hint = " Use straight quotes." if re.search("[\u2018\u2019\u201c\u201d]", line) else ""
        hint += " Write true or false in lower case." * bool(
            re.search("T(rue|RUE)|F(alse|ALSE)", line)
        )
        shown = f" The line is {line!r}." if line else ""
        raise BadPack(f"It is not valid TOML: {error}.{shown}{hint}") from None
    for name in names_in(raw):
        if "\ufffd" in name:
            raise BadPack(f"{name[:60]!r} is in an unknown encoding. Save the file as UTF-8.")
    return raw


def _take_game(raw: dict[str, Any], games: Games) -> Game[Any]:
    named = [raw.pop(key) for key in list(raw) if key.casefold() == "game"]
    if len(named) != 1 or not isinstance(named[0], str):
        ids = ", ".join(games)
        raise Mistake("game", f'The file must begin with one line `game = "ID"`. Games: {ids}')
    return games[one_of(named[0], games, "game", "There is no game")]


def _try_out(game: Game[Any]) -> None:
    """A pack's own checks know the usual mistakes. Random games find the rest."""
    for seats, options in every_table(game):
        rng, table = Random(f"{seats} {options}"), f"A trial game for {seats}"
        try:
            match = Match.start(game, game.pack, seats, options, rng.randbytes(SEED_BYTES))
            for _ in range(MAX_STEPS):
                if match.result:
                    break
                match.public()
                seat = rng.choice(match.waiting)
                prompt = match.prompts[seat]
                if prompt is None or not 0 < len(prompt.moves) <= MAX_MOVES:
                    raise BadPack(f"{table} left a player with no move, or over {MAX_MOVES}.")
                match.play(seat, rng.choice(prompt.moves))
            else:
                raise BadPack(f"{table} had not ended after {MAX_STEPS} moves.")
        except BadPack:
            raise
        except Exception as error:
            raise BadPack(f"{table} could not be played with it: {error!r}") from None
