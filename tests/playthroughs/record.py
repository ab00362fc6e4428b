"""Writes every playthrough anew: `python -m tests.playthroughs.record`."""

from pathlib import Path

from tableside_server.kit.registry import installed_games
from tests.playthroughs.transcript import transcript

FOLDER = Path(__file__).parent / "recorded"
GAMES = installed_games()

# The seed and the options for each game and number of seats. The seeds are picked to reach many
# rules between them, and every value of every option comes up.
TABLES = {
    ("cryptic-nature", 2): (8, {}),
    ("cryptic-nature", 3): (9, {}),
    ("cryptic-nature", 4): (7, {}),
    ("hiizuru", 1): (254, {"difficulty": "easy"}),
    ("hiizuru", 2): (21, {}),
    ("hiizuru", 3): (3, {"difficulty": "hard", "notes": False}),
    ("hiizuru", 4): (4, {"difficulty": "easy"}),
    ("petrichor", 2): (22, {"draft": True}),
    ("petrichor", 3): (4, {"field": "first_game"}),
    ("petrichor", 4): (22, {}),
    ("petrichor", 5): (2, {"length": "long"}),
    ("story-of-stories", 2): (2, {}),
    ("story-of-stories", 3): (1, {"storm": "action"}),
    ("story-of-stories", 4): (8, {}),
}


def file_of(game_id, seats):
    return FOLDER / f"{game_id}-{seats}.txt"


def play_through(game_id, seats):
    return transcript(GAMES[game_id], seats, *TABLES[game_id, seats])


def record():
    texts = {file_of(*table): play_through(*table) for table in TABLES}
    FOLDER.mkdir(exist_ok=True)
    for stale in set(FOLDER.glob("*.txt")) - set(texts):
        stale.unlink()
    for file, text in texts.items():
        file.write_text(text, "utf-8", newline="\n")
    print(f"Wrote {len(texts)} playthroughs to {FOLDER}.")


if __name__ == "__main__":
    record()
