import pytest

from tests.support.authoring import Author


@pytest.fixture
def author(tmp_path, monkeypatch):
    made = Author(tmp_path / "project")
    monkeypatch.chdir(made.folder)
    return made
