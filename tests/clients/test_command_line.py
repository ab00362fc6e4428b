import re
from importlib.metadata import entry_points

import pytest

from tableside_client.cli import COMMANDS, OWN_COMMANDS
from tests.support.in_process import call


@pytest.mark.parametrize("name", [*OWN_COMMANDS, *sorted(entry_points(group=COMMANDS).names)])
def test_help_lists_each_command_and_shows_no_types_for_its_flags(name):
    assert re.search(rf"^  {name} ", call("--help")[1], re.MULTILINE)
    code, out, _ = call(name, "--help")
    assert (code, re.findall(r"--[\w-]+ +<.*?>", out)) == (0, [])


@pytest.mark.parametrize(
    ("flag", "value"),
    [("port", "abc"), ("bot-think", "0"), ("allow-origin", "x"), ("trusted-proxy", "x")],
)
def test_a_bad_value_is_blamed_on_where_it_came_from(monkeypatch, flag, value):
    variable = "TABLESIDE_" + flag.upper().replace("-", "_")
    monkeypatch.setenv(variable, value)
    for typed, blamed, innocent in [([], variable, flag), ([f"--{flag}={value}"], flag, variable)]:
        code, _, err = call("serve", *typed)
        assert (code > 0, blamed in err, innocent in err) == (True, True, False)
