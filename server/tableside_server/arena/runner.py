"""The process of a bot that is a function: a view in on its input, and its move out."""

import faulthandler
import json
import os
import random
import sys
import traceback

from tableside_protocol import TablesideError
from tableside_protocol.bots import BadMove, Bot, checked_move, load_bot
from tableside_protocol.values import Message


def _answer(bot: Bot, line: bytes) -> Message:
    seed, view = json.loads(line)
    if seed is not None:
        random.seed(seed)
    # The bot may change the view that it is given.
    prompt = view["prompt"] | {"moves": [dict(move) for move in view["prompt"]["moves"]]}
    try:
        answer = bot(view)
    except BaseException as error:
        own_frames = error.__traceback__ and error.__traceback__.tb_next
        detail = "".join(traceback.format_exception(type(error), error, own_frames))
        said = traceback.format_exception_only(error)[0].strip().partition("\n")[0]
        return {"reason": "crashed", "message": f"It raised {said:.200}", "detail": detail[-4000:]}
    try:
        return {"move": checked_move(prompt, answer)}
    except BadMove as error:
        return {"reason": "illegal_move", "message": str(error)}


def main() -> None:
    # The bot must neither read the views to come, nor print what could pass for an answer.
    views, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if sys.version_info >= (3, 14):  # The C stack would crowd the bot's own lines out.
        faulthandler.enable(c_stack=False)
    else:
        faulthandler.enable()
    random.seed(0)
    try:
        bot = load_bot(sys.argv.pop())
    except TablesideError as error:
        print(json.dumps({"reason": "crashed", "message": str(error)}), file=answers)
        return
    print("{}", file=answers)
    for line in views:
        print(json.dumps(_answer(bot, line)), file=answers)


if __name__ == "__main__":
    main()
