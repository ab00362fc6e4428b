from dataclasses import replace

import pytest

from tests.support.served import Served
from tests.support.webhook import Webhook


@pytest.fixture
async def hook():
    async with Webhook() as stand_in:
        yield stand_in


@pytest.fixture
async def served(tmp_path, logs, hook):
    """A server that may send to `hook`, and nowhere else."""
    server = Served(tmp_path / "served")
    server.settings = replace(server.settings, notify_hosts=(hook.host,))
    async with server:
        yield server
        hook.released.set()
