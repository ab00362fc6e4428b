"""`tableside simulate`."""

import json
import secrets
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import msgspec
from rich.console import Console
from rich.progress import track
from rich.table import Column, Table
from typer import Argument, Option

from tableside_protocol import TablesideError
from tableside_protocol.options import parse_options
from tableside_server.arena.entrants import kind_of, read_bots
from tableside_server.arena.functions import check_function
from tableside_server.arena.report import summarise
from tableside_server.arena.run import Run
from tableside_server.arena.saving import make_room
from tableside_server.arena.workers import outcomes
from tableside_server.bots.search import Budget
from tableside_server.kit.pack_files import with_packs
from tableside_server.kit.registry import find_game, installed_games


def simulate(
    game: Annotated[str, Argument(help="The id of an installed game.")],
    seats: Annotated[int | None, Option(metavar="N", show_default="the fewest")] = None,
    games: Annotated[int, Option(min=1, metavar="K")] = 100,
    seed: Annotated[
        int | None, Option(metavar="S", help="Repeats a run, but see --playouts.")
    ] = None,
    bots: Annotated[
        list[str] | None,
        Option(
            metavar="BOT,...",
            help="Each is a level, module:function or cmd:COMMAND."
            " They take the seats in turn. Repeatable.",
            show_default="random",
        ),
    ] = None,
    paired: Annotated[
        bool, Option("--paired", help="Play each deal once for each rotation of the bots.")
    ] = False,
    timeout: Annotated[
        float,
        Option(min=0.01, max=86400, metavar="S", help="A function's or command's time for a move."),
    ] = 10,
    save: Annotated[
        Path | None, Option(metavar="DIR", help="Export each game, for replay and verify.")
    ] = None,
    option: Annotated[
        list[str] | None, Option(metavar="NAME=VALUE", help="A table option. Repeatable.")
    ] = None,
    pack: Annotated[
        Path | None, Option(metavar="FILE", help="Play with your own components.")
    ] = None,
    think: Annotated[
        int, Option(min=1, metavar="MS", help="A hard bot's CPU time for each move, at most.")
    ] = 1000,
    playouts: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Count a hard bot's work instead, so that runs repeat."),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Let bots play a game many times, and count their wins."""
    rules = find_game(with_packs(installed_games(), [pack] if pack else []), game)
    if pack and not rules.chosen_pack:
        raise TablesideError(f"{pack} is a pack for another game than {rules.title}.")
    seats = rules.min_seats if seats is None else seats
    rules.check_seats(seats)
    options = rules.settle_options(parse_options(option or []))
    named = read_bots(rules, bots or ["random"] * seats)
    if len(named) > seats:
        raise TablesideError(f"{len(named)} bots don't fit in {seats} seats. Add --seats.")
    for bot in dict.fromkeys(named):
        if kind_of(bot) == "function":
            check_function(bot)
    seed = secrets.randbelow(10**9) if seed is None else seed

    budget = Budget(think / 1000, playouts, time.process_time)
    components = msgspec.msgpack.encode(rules.pack)
    run = Run(rules.id, seats, named, seed, options, budget, components, paired, timeout, save)
    if save:
        make_room(save, [run.file_for(number) for number in range(games)])
    bar = Console(stderr=True)
    if odd := games % run.games_a_deal:
        bar.out(
            f"The last deal gets only {odd} of its {run.games_a_deal} games."
            f" For a fair share of the seats, use --games {games - odd + run.games_a_deal}.",
            highlight=False,
        )
    with closing(outcomes(run, games)) as played:
        shown = track(
            played, rules.title, games, console=bar, transient=True, disable=not bar.is_terminal
        )
        report = summarise(run, list(shown))
    if as_json:
        print(json.dumps(report))
    else:
        _show(rules.title, report)


def _show(title: str, report: dict[str, Any]) -> None:
    def spread(of: dict[str, float]) -> str:
        return f"{of['mean']:.1f} ± {of['sd']:.1f} ({of['min']} to {of['max']})"

    # Only a bot's name may be folded, since a command can be long.
    figures = (Column(it, no_wrap=True) for it in ("Wins", "Win rate (95% interval)", "Score"))
    standings = Table(Column(overflow="fold"), *figures, box=None)
    places = [f"place {place}" for place in range(1, report["seats"] + 1)]
    rows = zip(report["bots"] + places, report["by_bot"] + report["by_place"], strict=True)
    for label, row in rows:
        rate = f"{row['rate']:.1%} ({row['low']:.1%} to {row['high']:.1%})"
        standings.add_row(_printable(label), str(row["wins"]), rate, spread(row["scores"]))
    actions = Table("Action", "Times a game", box=None)
    for action, count in report["actions"].items():
        actions.add_row(action, f"{count / report['games']:.2f}")

    console = Console(markup=False, highlight=False, emoji=False)
    deals = f", paired on {report['deals']} deal" + "s" * (report["deals"] > 1)
    games = f"{report['games']} games" + deals * report["paired"]
    console.print(f"{title}, {report['seats']} seats, {games}, seed {report['seed']}")
    console.print(f"Moves a game: {spread(report['length'])}\n", standings, "", actions)
    counts = Counter((row["bot"], row["reason"]) for row in report["forfeits"])
    for row in report["forfeits"]:
        if "detail" in row:
            bot, count = report["bots"][row["bot"]], counts[row["bot"], row["reason"]]
            lines = [
                f"{bot} forfeited {count} {'game' if count == 1 else 'games'}: {row['reason']}.",
                f"In game {row['game']}, at seat {row['seat']}: {row['message']}",
                *(f"| {line}" for line in row["detail"].splitlines()),
            ]
            console.out("", *map(_printable, lines), sep="\n")


def _printable(text: str) -> str:
    """What a bot prints must not reach the terminal as escape codes."""
    return "".join(it if it.isprintable() else " " if it.isspace() else "?" for it in text)
