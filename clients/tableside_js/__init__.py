"""The JavaScript SDK. This folder is also the npm package `tableside`."""

from importlib.resources import files

MODULES = files(__name__) / "sdk"
