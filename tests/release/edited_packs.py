"""A release's packs as a host would have them: exported by it, and then edited."""

import re

# For each game, a key whose first number can be raised without breaking the pack.
SAFE_TO_RAISE = {
    "story-of-stories": "wolf",
    "petrichor": "needs",
    "hiizuru": "power",
    "cryptic-nature": "amount",
}


def edited_pack(installation, game):
    """It differs from the built-in pack, so a server that ignored it would be seen to."""
    number = rf"(?m)^([^#\n]*\b{SAFE_TO_RAISE[game]} *= )(\d+)"
    exported = installation.run("pack", "export", game)
    text, count = re.subn(number, lambda found: f"{found[1]}{int(found[2]) + 1}", exported, count=1)
    assert count, f"The pack of {game} has no `{SAFE_TO_RAISE[game]}`."
    return text
