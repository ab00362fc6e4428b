"""Today's conformance kit asks nothing of a feature that it lacked in a release."""

from tests.support import in_process


def test_its_server_passes_todays_checks(old):
    with old.serving("--bot-delay=0") as address:
        code, out, _ = in_process.call("conform", "server", address)
    assert (code, "pass  hosting: " in out) == (0, True), out
