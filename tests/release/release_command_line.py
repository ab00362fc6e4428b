"""No command, argument, flag or environment variable of a release has gone."""

import json

import pytest

from tests.release.installation import PROGRAMS, TODAY

USAGE_ERROR = 2
# No address, table, game, program or file is called this, so a command stops at once.
NONSENSE = "no://such"


@pytest.fixture(scope="module")
def commands(installed, tmp_path_factory):
    old = installed.at_home(tmp_path_factory.mktemp("commands"))
    return json.loads(old.run_python(PROGRAMS / "list_commands.py"))


def outcomes(installation, lines):
    assert lines
    printed = installation.run_python(PROGRAMS / "try_commands.py", typed=json.dumps(lines))
    return dict(zip(map(" ".join, lines), json.loads(printed), strict=True))


@pytest.fixture(scope="module")
def real_runs(commands, tmp_path_factory):
    """Each of the release's commands, with how today's went when it was given every argument."""
    new = TODAY.at_home(tmp_path_factory.mktemp("runs"))
    # `serve` takes no argument, so a missing certificate is what stops it.
    new = new.with_variables(TABLESIDE_PORT="0", TABLESIDE_TLS_CERT=NONSENSE)
    leaves = [command for command in commands if not command["is_group"]]
    lines = [[*command["words"], *[NONSENSE] * command["arguments"]] for command in leaves]
    return list(zip(leaves, outcomes(new, lines).values(), strict=True))


def test_every_command_and_flag_is_still_taken(commands, new):
    # With --help nothing is carried out, but a flag that is unknown, or takes a value where it
    # took none, is still refused. So a flag may leave the help and go on working.
    lines = [
        [*command["words"], "--help", *spelling(flag)]
        for command in commands
        for flag in [[], *command["flags"]]
    ]
    control = ["serve", "--help", "--no-such-flag"]
    tried = outcomes(new, [*lines, control])
    assert [line for line, outcome in tried.items() if outcome["status"]] == [" ".join(control)]


def spelling(flag):
    """A value is joined to its flag, or it could pass for an argument."""
    return [("=" if flag[0].startswith("--") else "").join(flag)] if flag else []


def test_every_command_still_takes_its_arguments_and_needs_no_more(real_runs):
    assert [run["said"] for _, run in real_runs if run["status"] == USAGE_ERROR] == []


def test_every_environment_variable_is_still_read(real_runs):
    assert any(command["variables"] for command, _ in real_runs)
    unread = [
        (*command["words"], variable)
        for command, run in real_runs
        for variable in command["variables"]
        if variable not in run["read"]
    ]
    assert unread == []
