"""Refusals are as exact in Japanese as in English."""

import ast
import re
from pathlib import Path

import tableside_server
from tableside_server.sessions.refusals import catalogue, translations

# These are put together from parts, and the catalogue has each of the results.
ASSEMBLED = ("Only the host can 7", "You have no move to take back", "7 takes 7 seats")


def wordings(node):
    match node:
        case ast.Constant(str(text)):
            yield text
        case ast.JoinedStr(parts):
            yield "".join(part.value if isinstance(part, ast.Constant) else "7" for part in parts)
        case ast.IfExp(_, one, other):
            yield from (*wordings(one), *wordings(other))


def test_every_refusal_in_the_servers_source_has_its_japanese():
    said = set()
    for file in Path(tableside_server.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            match node:
                case ast.Call(ast.Name("Refused"), [_, message, *_]):
                    said |= set(wordings(message))
                case ast.Call(ast.Name("check_host"), [_, _, ast.Constant(deed), *_]):
                    said.add(f"Only the host can {deed}.")
    assert len(said) > 40
    assert not {each for each in said if not (translations(each) or each.startswith(ASSEMBLED))}


def test_a_translation_keeps_every_detail():
    for pattern, japanese in catalogue():
        assert set(re.findall(r"{(\w+)}", japanese)) == pattern.groupindex.keys(), japanese


async def test_a_refusal_arrives_with_its_translation(served):
    ann, bo = await served.started_table()
    refused = await ann.ask("join", table="{x}")
    assert refused["translations"] == {"ja": "テーブル 'X' はありません。"}
    assert "取り消せる手がありません" in (await bo.ask("undo"))["translations"]["ja"]
    seats = await bo.ask("create", game="petrichor", seats=9)
    assert "2～5人用" in seats["translations"]["ja"]
