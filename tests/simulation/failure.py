"""How a check says that the server broke a promise."""


class Broken(BaseException):
    """It is no `Exception`, since the server would catch one of those and carry on."""


def require(holds, what, *details):
    if not holds:
        raise Broken("\n  ".join([what, *map(str, details)]))
