"""What the server says about a table's game, in the player's language."""

from dataclasses import dataclass

from tableside_client import Client
from tableside_client.boards import Scene
from tableside_client.language import language
from tableside_protocol.values import Message


@dataclass(frozen=True)
class Description:
    language: str
    texts: dict[str, str]
    pack: object
    rulebook: list[Message]
    has_lesson: bool
    titles: dict[str, str]
    """These are every game's, since a rematch may be of another."""
    teams: Message | None

    def scene(self, view: Message) -> Scene:
        return Scene(view, self.texts, self.pack)


async def describe(client: Client, game: str, code: str) -> Description:
    lang = language()
    reply = await client.describe(game, lang=lang, table=code)
    games = await client.games(lang=lang)
    own: Message = next((each for each in games if each["id"] == game), {})
    has_lesson, rulebook = bool(own.get("lesson")), reply.get("rulebook", [])
    titles = {each["id"]: each["title"] for each in games}
    return Description(
        lang, reply["texts"], reply["pack"], rulebook, has_lesson, titles, own.get("teams")
    )
