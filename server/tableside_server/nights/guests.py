"""Coming to a night, and what guests and organisers may change about a guest."""

from collections.abc import Container, Sequence

from tableside_protocol import Refused
from tableside_protocol.labels import label_among
from tableside_protocol.night_requests import SetGuest
from tableside_server.nights.record import Guest, Night

MOST_GUESTS = 300


def attend(
    night: Night, players: Sequence[int], name: str, as_screen: bool, at_new_address: bool = False
) -> str:
    key = night.guest_of(players)
    if key and (night.guests[key].status != "screen" or as_screen):
        return own_guest(night, players)
    # At a new address, the night's own guests look like newcomers.
    if not (night.open or at_new_address):
        raise Refused("not_allowed", "This game night is closed to newcomers. Ask its organiser.")
    if key is None and len(night.guests) >= MOST_GUESTS:
        raise Refused(
            "not_allowed", f"This game night has {MOST_GUESTS} guests, which is the limit."
        )
    key = key or str(len(night.guests) + len(night.merged) + 1)
    guest = night.guests.setdefault(key, Guest("", [players[0]]))
    guest.label, guest.status = _label(night, key, name), "screen" if as_screen else "here"
    return key


def own_guest(night: Night, players: Sequence[int]) -> str:
    key = night.guest_of(players)
    if key is None:
        raise Refused("not_allowed", "You are not a guest of this game night.")
    if night.guests[key].status == "banned":
        raise Refused("not_allowed", "You have been banned from this game night.")
    return key


def check_organiser(night: Night, players: Sequence[int]) -> None:
    if not night.guests[own_guest(night, players)].organiser:
        raise Refused("not_allowed", "Only an organiser can do that.")


def set_guest(night: Night, players: Sequence[int], asked: SetGuest, games: Container[str]) -> str:
    """Change the night, which must be thrown away after a refusal. Return whose id it was about."""
    own = own_guest(night, players)
    key = asked.guest or own
    guest = night.guest(key)
    for_organisers = (asked.muted, asked.organiser, asked.same_as) != (None, None, None)
    if key != own or for_organisers or asked.status == "banned":
        check_organiser(night, players)
    if guest.status == "screen" and key == own and not guest.organiser:
        raise Refused("not_allowed", "A screen can only watch.")
    if asked.status == "screen":
        raise Refused("bad_request", "Only `attend` makes a screen.")

    if asked.name is not None:
        guest.label = _label(night, key, asked.name)
    if asked.wishes is not None:
        if not all(game in games for game in asked.wishes):
            raise Refused("not_found", "This server does not have one of those games.")
        guest.wishes = list(dict.fromkeys(asked.wishes))
    if asked.shares is not None:
        guest.shares = _another(night, key, asked.shares)
    if asked.claims and key != own:
        raise Refused("not_allowed", "Only a guest can say who they were.")
    if asked.claims is not None:
        guest.claims = _another(night, key, asked.claims)
    guest.status = asked.status or guest.status
    guest.muted = guest.muted if asked.muted is None else asked.muted
    guest.organiser = guest.organiser if asked.organiser is None else asked.organiser
    if guest.status == "banned":
        guest.organiser, guest.claims = False, None
    if not any(each.organiser for each in night.guests.values()):
        raise Refused("not_allowed", "A game night must keep an organiser.")
    return key


def merge(night: Night, newer: str, older: str) -> None:
    """Make two guests one. The newer one's device comes first, since the other's may be dead."""
    _another(night, newer, older)
    _another(night, older, newer)
    kept, dropped = night.guest(older), night.guests.pop(newer)
    kept.players = dropped.players + kept.players
    kept.organiser, kept.muted = kept.organiser or dropped.organiser, kept.muted or dropped.muted
    kept.shares = dropped.shares
    if kept.status == "gone":
        kept.status = dropped.status
    night.merged = {was: older if now == newer else now for was, now in night.merged.items()}
    night.merged[newer] = older
    for key, guest in night.guests.items():
        guest.claims = None if guest.claims == newer else guest.claims
        shares = older if guest.shares == newer else guest.shares
        guest.shares = None if shares == key else shares


def forget(night: Night, players: Sequence[int]) -> None:
    """Note that a guest has deleted their identity. Their name stays in the results."""
    for guest in night.guests.values():
        if set(guest.players) <= set(players) and guest.status != "banned":
            guest.status, guest.organiser, guest.claims = "gone", False, None
    if not any(guest.organiser for guest in night.guests.values()):
        for heir in [it for it in night.guests.values() if it.status in ("here", "resting")][:1]:
            heir.organiser = True


def _another(night: Night, key: str, other: str) -> str | None:
    if other and (other == key or night.guest(other).status in ("screen", "banned")):
        raise Refused("not_allowed", "That must be another guest.")
    return other or None


def _label(night: Night, key: str, name: str) -> str:
    taken = [guest.label for other, guest in night.guests.items() if other != key]
    return label_among(taken, name, f"#{key}")
