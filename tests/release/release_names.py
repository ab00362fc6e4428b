"""No exported name, parameter or entry point of a release has gone."""

import json
import re

import pytest

from tests.release.installation import PROGRAMS, TODAY

BY_POSITION = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
BY_NAME = ("POSITIONAL_OR_KEYWORD", "KEYWORD_ONLY")
CATCH_ALLS = ("VAR_POSITIONAL", "VAR_KEYWORD")


@pytest.fixture(scope="module")
def names(release, installed, tmp_path_factory):
    """The release's and today's, for the modules that the release's own docs call public."""
    section = release.page("docs/architecture.md").split("## What is public")[1].split("\n## ")[0]
    modules = re.findall(r"`(tableside_[\w.]+)`", section)
    assert modules
    home = tmp_path_factory.mktemp("names")
    return [
        json.loads(each.at_home(home).run_python(PROGRAMS / "list_names.py", *modules))
        for each in (installed, TODAY)
    ]


def broken_calls(old, new):
    """Yields each way in which a call that fitted the `old` parameters no longer fits."""
    by_position = [each for each in new if each["kind"] in BY_POSITION]
    by_name = {each["name"]: each for each in new if each["kind"] in BY_NAME}
    always_given = []
    for index, each in enumerate(old):
        name, kind = each["name"], each["kind"]
        if kind in CATCH_ALLS:
            if kind not in [other["kind"] for other in new]:
                yield f"*{name} is gone"
            continue
        at_its_place = by_position[index] if index < len(by_position) else None
        now = by_name.get(name) if kind in BY_NAME else at_its_place
        if now is None:
            yield f"{name} is gone"
        elif kind in BY_POSITION and now is not at_its_place:
            yield f"{name} has moved"
        if each["required"]:
            always_given.append(now)
    for each in new:
        if each["required"] and each["kind"] not in CATCH_ALLS and each not in always_given:
            yield f"{each['name']} is now required"


def test_every_exported_name_member_and_entry_point_is_still_there(names):
    old, new = names
    assert sorted(old.keys() - new.keys()) == []


def test_every_call_still_fits(names):
    old, new = names
    broken = []
    for name in sorted(old.keys() & new.keys()):
        if old[name]["is_async"] != new[name]["is_async"]:
            broken.append(f"{name}: whether it is async has changed")
        if old[name]["parameters"] is not None:
            faults = broken_calls(old[name]["parameters"], new[name]["parameters"] or [])
            broken += [f"{name}: {fault}" for fault in faults]
    assert broken == []
