"""The AsyncAPI document, read by that format's own parser."""

from tests.protocol.test_schemas import HERE, PUBLISHED
from tests.support.tools import node


async def test_the_official_parser_accepts_the_asyncapi_document(processes, tmp_path):
    parser, broken = node(HERE / "asyncapi.js"), tmp_path / "broken.json"
    code, out, err = await processes.run(PUBLISHED / "asyncapi.json", command=parser)
    assert (code, err) == (0, "")
    assert int(out) > 25
    broken.write_text((PUBLISHED / "asyncapi.json").read_text().replace('"receive"', '"take"'))
    assert (await processes.run(broken, command=parser))[0] == 1
