"""The keys at a table, and the line that lists them."""

from textual.binding import Binding, BindingType

from tableside_client.boards import Scene
from tableside_client.language import tr
from tableside_client.terminal.teams import team_of

TABLE_KEYS: list[BindingType] = [
    Binding("escape,backspace", "back"),
    Binding("tab", "next_zone(1)", priority=True),
    Binding("shift+tab", "next_zone(-1)", priority=True),
    Binding("f", "only('board')"),
    Binding("l", "only('log')"),
    Binding("c", "command('say')"),
    Binding("w", "command('teamsay')"),
    Binding("u", "command('undo')"),
    Binding("g", "command('go')"),
    Binding("q", "command('quit')"),
    Binding("h", "command('hint')"),
    Binding("s", "command('score')"),
    Binding("n", "command('next')"),
    Binding("t", "command('reclaim')"),
    Binding("a", "command('ask')"),
    Binding("v", "command('vote')"),
    Binding("slash", "command('look')"),
    Binding("i", "inspect"),
    Binding("m", "menu"),
    Binding("question_mark,f1", "command('rules')"),
]


def key_line(scene: Scene | None, is_typing: bool) -> str:
    if is_typing:
        return tr(" Enter sends  Esc goes back, and keeps what you typed  Tab/PgDn board")
    if scene and scene.public is not None and team_of(scene, scene.you):
        return tr(" Tab/PgDn board  l log  c chat  w team chat  u undo  s score  m menu  ? rules")
    return tr(" Tab/PgDn board  l log  c chat  u undo  h hint  s score  i info  m menu  ? rules")
