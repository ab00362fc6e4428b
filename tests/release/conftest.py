"""`old` is an installed release and `new` is today's code. In one test they share a home."""

import pytest

from tests.release.installation import FLAT_OUT, TODAY
from tests.release.releases import RELEASES

GAMES = list(dict.fromkeys(game for release in RELEASES for game in release.games()))


@pytest.fixture(scope="session", params=RELEASES, ids=str)
def release(request):
    return request.param


@pytest.fixture(scope="session")
def installed(release):
    return release.install()


# With no release in the clone there are no games, and `installed` must still get to say why.
@pytest.fixture(params=GAMES or ["unknown"])
def game(request, release, installed):
    if request.param not in release.games():
        pytest.skip(f"{release} has no {request.param}")
    return request.param


@pytest.fixture
def old(installed, tmp_path):
    return installed.at_home(tmp_path / "home")


@pytest.fixture
def new(tmp_path):
    return TODAY.at_home(tmp_path / "home")


@pytest.fixture(scope="session")
def new_server(tmp_path_factory):
    """The address of today's server, for tests that only add tables of their own."""
    with TODAY.at_home(tmp_path_factory.mktemp("server")).serving(*FLAT_OUT) as address:
        yield address
