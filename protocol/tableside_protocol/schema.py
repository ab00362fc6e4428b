"""JSON Schemas and an AsyncAPI document, from the types of the messages."""

from typing import Any

import msgspec

from tableside_protocol.codec import CODECS
from tableside_protocol.messages import PUSHES, REPLIES, Error, Ok
from tableside_protocol.requests import REQUEST_TYPES
from tableside_protocol.values import Message
from tableside_protocol.view import View

DIALECT = "https://json-schema.org/draft/2020-12/schema"

MESSAGES: dict[str, type] = {
    **{f"request.{kind}": request for kind, request in REQUEST_TYPES.items()},
    **{f"ok.{kind}": REPLIES.get(kind, Ok) for kind in REQUEST_TYPES},
    "error": Error,
    **{f"push.{kind}": push for kind, push in PUSHES.items()},
}


def view_schema(public: type, private: type) -> Message:
    view: Any = View
    references, parts = _schemas({"view": view[public, private]}, "#/$defs/{name}")
    return {"$schema": DIALECT, **references["view"], "$defs": parts}


def message_schema() -> Message:
    """Build a schema that fits any message. A part such as `#/$defs/ok.hello` fits just one."""
    messages, parts = _schemas(MESSAGES, "#/$defs/{name}")
    return {
        "$schema": DIALECT,
        "title": "The messages of the Tableside protocol, version 1",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in messages],
        "$defs": messages | parts,
    }


def asyncapi() -> Message:
    """Describe the protocol from the server's side: it receives requests, and sends pushes."""
    payloads, parts = _schemas(MESSAGES, "#/components/schemas/{name}")
    channel = {"$ref": "#/channels/ws"}

    def on_channel(*names: str) -> Message:
        references = [{"$ref": f"#/channels/ws/messages/{name}"} for name in names]
        return {"channel": channel, "messages": references}

    def message(name: str) -> Message:
        by_id = {"correlationId": {"location": "$message.payload#/id"}}
        return {"name": name, "payload": payloads[name]} | ({} if "push." in name else by_id)

    operations = {
        f"request.{kind}": {
            "action": "receive",
            **on_channel(f"request.{kind}"),
            "reply": on_channel(f"ok.{kind}", "error"),
        }
        for kind in REQUEST_TYPES
    }
    operations["pushes"] = {"action": "send", **on_channel(*(f"push.{kind}" for kind in PUSHES))}
    about = f"Offer the subprotocol {' or '.join(CODECS)}. protocol/README.md is the specification."
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "Tableside", "version": "1", "description": about},
        "defaultContentType": "application/json",
        "servers": {"local": {"host": "127.0.0.1:8765", "protocol": "ws"}},
        "channels": {"ws": {"address": "/ws", "messages": {n: message(n) for n in payloads}}},
        "operations": operations,
        "components": {"schemas": parts},
    }


def _schemas(types: dict[str, Any], reference: str) -> tuple[Message, Message]:
    schemas, parts = msgspec.json.schema_components(types.values(), ref_template=reference)
    text = msgspec.json.encode([schemas, parts]).decode()
    # Only Python spells the end of a string that way. And generic types get unwieldy names.
    text = text.replace(r"\\Z", "$")
    for name in parts:
        if name.startswith("View_"):
            text = text.replace(name, "View")
    schemas, parts = msgspec.json.decode(text)
    if "View" in parts:
        parts["View"]["title"] = "View"
    return dict(zip(types, schemas, strict=True)), parts
