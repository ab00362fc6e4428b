"""What differs on Windows, with stand-ins for its console."""

import os
import sys

import pytest

from tableside_client.terminal import keyboard
from tableside_client.terminal.screen import Screen


@pytest.fixture
def console():
    typist, terminal = os.openpty()
    yield typist, keyboard.Keyboard(Screen(), terminal)
    os.close(typist)
    os.close(terminal)


async def test_input_goes_through_the_layer_that_knows_a_windows_console(console, monkeypatch):
    typist, keys = console
    monkeypatch.setattr(os, "read", lambda *_: "花子\n".encode("cp932"))
    os.write(typist, "花子\n".encode())
    assert await keys.take() == "花子"


async def test_on_windows_a_password_is_read_without_echo(console, monkeypatch):
    typist, keys = console
    monkeypatch.setattr(keyboard.getpass, "getpass", lambda prompt: "ひみつ")
    os.write(typist, b"afterwards\n")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        with keys.unechoed(True):
            assert await keys.take() == "ひみつ"
    assert await keys.take() == "afterwards"
