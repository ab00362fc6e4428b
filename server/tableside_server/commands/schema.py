"""`tableside schema`."""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from tableside_protocol import TablesideError
from tableside_protocol.declarations import protocol_declarations
from tableside_protocol.game_declarations import game_declarations, sent_schema
from tableside_protocol.schema import asyncapi, message_schema, view_schema
from tableside_protocol.values import Message
from tableside_server.kit import Game
from tableside_server.kit.registry import installed_games
from tableside_server.kit.schemas import event_schema, move_schema, prompt_schema


def schema(folder: Annotated[Path, Argument(help="Where to write them.")]) -> None:
    """Write JSON Schemas and TypeScript types for the messages and each game, and AsyncAPI."""
    files = {
        "messages.json": _json(message_schema()),
        "asyncapi.json": _json(asyncapi()),
        "types/protocol.d.ts": protocol_declarations(),
    }
    for game in installed_games().values():
        files |= game_files(game)
    try:
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, "utf-8", newline="\n")
    except OSError as error:
        raise TablesideError(f"Can't write in {folder}: {error.strerror}.") from None


def game_files(game: Game[Any]) -> dict[str, str]:
    schemas = {
        "Public": sent_schema(game.public_type),
        "Private": sent_schema(game.private_type),
        "Move": move_schema(game),
        "Event": event_schema(game),
        "Prompt": prompt_schema(game),
        "Pack": sent_schema(game.pack_type),
    }
    stem = "protocol.game" if game.id == "protocol" else game.id
    return {
        f"views/{game.id}.json": _json(view_schema(game.public_type, game.private_type)),
        f"moves/{game.id}.json": _json(schemas["Move"]),
        f"events/{game.id}.json": _json(schemas["Event"]),
        f"prompts/{game.id}.json": _json(schemas["Prompt"]),
        f"types/{stem}.d.ts": game_declarations(schemas),
    }


def _json(document: Message) -> str:
    return json.dumps(document, indent=1, ensure_ascii=False) + "\n"
