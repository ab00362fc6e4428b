"""Prints a release's commands, with their arguments, flags and variables, as JSON.

Only a release is looked into like this. Today's command is tried from outside.
"""

import json
from importlib.metadata import entry_points

import typer


def commands(command, words):
    options = [each for each in command.params if each.param_type_name == "option"]
    children = getattr(command, "commands", {})
    yield {
        "words": words,
        "is_group": bool(children),
        "arguments": len(command.params) - len(options),
        "flags": [
            [name] if option.is_flag else [name, "1"]
            for option in options
            for name in [*option.opts, *option.secondary_opts]
        ],
        "variables": [option.envvar for option in options if option.envvar],
    }
    for name, child in children.items():
        yield from commands(child, [*words, name])


def print_instead_of_running(app, *_, **__):
    print(json.dumps(list(commands(typer.main.get_command(app), []))))


typer.Typer.__call__ = print_instead_of_running
entry_points(group="console_scripts")["tableside"].load()()
