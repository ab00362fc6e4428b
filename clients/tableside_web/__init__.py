"""The browser client. It is plain files, which the server finds through an entry point."""

from importlib.resources import files

from tableside_js import MODULES

ASSETS = {"/": files(__name__) / "static", "/sdk/": MODULES}

STORY_OF_STORIES = files(__name__) / "boards/story-of-stories"
PETRICHOR = files(__name__) / "boards/petrichor"
HIIZURU = files(__name__) / "boards/hiizuru"
CRYPTIC_NATURE = files(__name__) / "boards/cryptic-nature"
