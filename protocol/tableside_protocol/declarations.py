"""The TypeScript declarations of the protocol's messages."""

from tableside_protocol.messages import PUSHES
from tableside_protocol.requests import REQUEST_TYPES
from tableside_protocol.schema import MESSAGES, message_schema
from tableside_protocol.typescript import Writer, alias, block, identifier, referred

HEADING = "// Written by `tableside schema`. Edits will be lost."

_VIEW = """\
/** All that one viewer may see of a table. Each game's own file fills in the three types. */
export type View<Public = unknown, Private = unknown, Prompt = PromptView> = {
  table: TableView;
  /** The viewer's seat, or null for a spectator. */
  you: number | null;
  /** Null until the game starts. */
  public: Public | null;
  /** Null until the game starts, and for a spectator. */
  private: Private | null;
  /** Null unless the viewer is being asked. */
  prompt: Prompt | null;
};

/** The view of a seat that is being asked, which is what a bot is given. */
export type PromptedView<Public = unknown, Private = unknown, Prompt = PromptView> = {
  table: TableView;
  you: number;
  public: Public;
  private: Private;
  prompt: Prompt;
};"""


def protocol_declarations() -> str:
    parts = message_schema()["$defs"]
    keys = {message: referred(parts.pop(message)) for message in MESSAGES}
    names = {key: identifier(key) for key in parts} | {keys["error"]: "ErrorReply"}
    names |= {keys[f"request.{kind}"]: f"{identifier(kind)}Request" for kind in REQUEST_TYPES}
    writer = Writer(names)

    def by_type(group: str, kinds: list[str], shape: str = "{}") -> str:
        return block(f"{it}: {shape.format(names[keys[f'{group}.{it}']])};" for it in kinds)

    requests = list(REQUEST_TYPES)
    declarations = [
        HEADING,
        _VIEW,
        alias(
            "Requests",
            by_type("request", requests, 'Omit<{}, "type" | "id">'),
            "For each request's `type`, its own fields.",
        ),
        alias("Replies", by_type("ok", requests), "For each request's `type`, its `ok`."),
        alias("Pushes", by_type("push", list(PUSHES)), "Each push, by its `type`."),
        alias(
            "Request",
            writer.type({"anyOf": [{"$ref": keys[f"request.{it}"]} for it in requests]}),
            "Anything that a client sends.",
        ),
        alias("Reply", "Replies[keyof Replies] | ErrorReply", "Each request gets one of these."),
        alias("Push", "Pushes[keyof Pushes]", "Anything that a server sends unasked."),
        *(writer.declaration(names[key], part) for key, part in parts.items() if key != "View"),
    ]
    return "\n\n".join(declarations) + "\n"
