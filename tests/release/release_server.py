"""No HTTP route, metric, request, field, game or option of a release's server has gone."""

import json
import re

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.release.comparing import assert_kept
from tests.release.installation import FLAT_OUT, fetch
from tests.release.player import player
from tests.release.stored_tables import write_mid_game_table


@pytest.fixture(scope="module")
def old_server(installed, tmp_path_factory):
    with installed.at_home(tmp_path_factory.mktemp("old-server")).serving(*FLAT_OUT) as address:
        yield address


def test_every_route_that_it_documents_still_answers(release, old_server, new_server):
    pages = release.page("protocol/README.md") + release.page("docs/hosting.md")
    paths = set(re.findall(r"`(?:GET )?(/[^`\s]*)`", pages))

    def answers(address):
        with player(address, "Ann") as ann:
            code = ann.ok("create", game="story-of-stories", seats=2)["table"]
        filled = {path: path.replace("CODE", code).replace("…", "text") for path in paths}
        return {path: fetch(address, filled[path])[:2] for path in paths}

    served = {path: answer for path, answer in answers(old_server).items() if answer[0] == 200}
    assert served
    assert_kept(served, answers(new_server))


def test_every_metric_keeps_its_name_type_and_labels(old_server, new_server):
    def metrics(address):
        # Some samples appear only once there has been a move, or a refusal.
        write_mid_game_table(address, "story-of-stories")
        with player(address, "Ann") as ann:
            ann.ask("start")
        families = text_string_to_metric_families(fetch(address, "/metrics")[2].decode())
        return {
            sample.name: {"type": family.type, "labels": dict.fromkeys(sample.labels)}
            for family in families
            for sample in family.samples
        }

    released = metrics(old_server)
    assert released
    assert_kept(released, metrics(new_server))


def test_every_game_option_bot_and_feature_is_still_offered(old_server, new_server):
    def offers(address):
        with player(address, "Ann") as ann:
            found = {("feature", feature) for feature in ann.features}
            for game in ann.ok("games")["games"]:
                name, seats = game["id"], range(game["min_seats"], game["max_seats"] + 1)
                found |= {(name, "seats", count) for count in seats}
                found |= {(name, "bot", level) for level in game["bots"]}
                for key, option in game["options"].items():
                    found |= {(name, "option", key, choice) for choice in option["choices"]}
        return found

    assert offers(old_server) - offers(new_server) == set()


def test_every_message_keeps_its_fields_and_no_request_needs_more(old, new):
    def messages(installation, folder):
        installation.run("schema", folder)
        found = json.loads((installation.home / folder / "messages.json").read_bytes())["$defs"]
        # The other definitions are named after classes, which may be renamed.
        return {
            name: found[each["$ref"].rpartition("/")[2]]
            for name, each in found.items()
            if re.match(r"(request|ok|push)\.|error", name)
        }

    def fields(schemas):
        return {name: dict.fromkeys(each["properties"]) for name, each in schemas.items()}

    released, todays = messages(old, "old"), messages(new, "new")
    assert_kept(fields(released), fields(todays))
    requests = [name for name in released if name.startswith("request.")]
    assert requests
    for name in requests:
        assert set(todays[name]["required"]) <= set(released[name]["required"]), name
