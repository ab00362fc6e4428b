"""Everything a game is built from. A game's package imports nothing else of Tableside's."""

from tableside_protocol.texts import Texts
from tableside_protocol.view import Result, ScoreLine
from tableside_server.kit.chance import Chance
from tableside_server.kit.earnings import Earning
from tableside_server.kit.events import Event, Whisper
from tableside_server.kit.game import Easy, Game, Lookahead, Option, Setup, Teams
from tableside_server.kit.helpers import best_of, clockwise, lead_of, pool_and_deal, ranked
from tableside_server.kit.making import make_game
from tableside_server.kit.maps import Map
from tableside_server.kit.open_answers import Number, Objection, Text
from tableside_server.kit.packs import Count, PackPart, check_name
from tableside_server.kit.prompts import Move, Prompt
from tableside_server.kit.questions import action, answer, question
from tableside_server.kit.rulebook import Component, Line
from tableside_server.kit.secrets import hidden_in
from tableside_server.kit.state import GameState
from tableside_server.kit.visibility import AllButOwner, Everyone, Group, Hidden, Known, Owner, Team

__all__ = [
    "AllButOwner",
    "Chance",
    "Component",
    "Count",
    "Earning",
    "Easy",
    "Event",
    "Everyone",
    "Game",
    "GameState",
    "Group",
    "Hidden",
    "Known",
    "Line",
    "Lookahead",
    "Map",
    "Move",
    "Number",
    "Objection",
    "Option",
    "Owner",
    "PackPart",
    "Prompt",
    "Result",
    "ScoreLine",
    "Setup",
    "Team",
    "Teams",
    "Text",
    "Texts",
    "Whisper",
    "action",
    "answer",
    "best_of",
    "check_name",
    "clockwise",
    "hidden_in",
    "lead_of",
    "make_game",
    "pool_and_deal",
    "question",
    "ranked",
]
