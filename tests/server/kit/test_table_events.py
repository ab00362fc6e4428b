"""The server announces the table's events by name, so nothing else ties them to their types."""

import ast
from pathlib import Path

import tableside_server
from tableside_server.kit import Event, table_events
from tableside_server.kit.packs import read_texts

SERVER = Path(tableside_server.__file__).parent
DECLARED = {
    kind.__struct_config__.tag: set(kind.__struct_fields__)
    for kind in Event.__subclasses__()
    if kind.__module__ == table_events.__name__
}


def called(node):
    return getattr(node.func, "id", None) or getattr(node.func, "attr", None)


def names(value, function, calls):
    """List the strings that an expression can be, following a variable to where it is set."""
    match value:
        case ast.Constant():
            return [value.value]
        case ast.IfExp():
            return names(value.body, function, calls) + names(value.orelse, function, calls)
    parameters = [parameter.arg for parameter in function.args.args]
    if value.id in parameters:
        place = parameters.index(value.id)
        callers = [(call, caller) for call, caller in calls if called(call) == function.name]
        return [name for call, caller in callers for name in names(call.args[place], caller, calls)]
    assignments = (node for node in ast.walk(function) if isinstance(node, ast.Assign))
    values = (it.value for it in assignments if ast.unparse(it.targets[0]) == value.id)
    return [name for each in values for name in names(each, function, calls)]


def announcements():
    sources = (path.read_text("utf-8") for path in SERVER.rglob("*.py"))
    calls = [
        (node, function)
        for source in sources
        if "tableside_server.tables" in source
        for function in ast.walk(ast.parse(source))
        if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef)
        for node in ast.walk(function)
        if isinstance(node, ast.Call)
    ]
    for call, function in calls:
        if called(call) == "announcement":
            found = names(call.args[0], function, calls)
            assert found, f"Which event is {ast.unparse(call)}?"
            yield from ((name, {keyword.arg for keyword in call.keywords}) for name in found)


def test_the_server_announces_just_what_is_declared():
    announced = list(announcements())
    for name, fields in announced:
        assert (name, fields) == (name, DECLARED.get(name))
    assert DECLARED.keys() - {name for name, _ in announced} == {"reshuffled"}


def test_each_declared_event_has_a_text_and_each_text_an_event():
    texts = read_texts(SERVER / "kit/texts")["en"]
    assert {key for key in texts if key.startswith("event.")} == {f"event.{n}" for n in DECLARED}
