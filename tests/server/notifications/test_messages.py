"""What each kind of receiver is sent."""

import json
import re
import unicodedata
from typing import get_args

import pytest
from yarl import URL

from tableside_server.notifications.webhooks import webhook_post
from tableside_server.notifications.wording import inert, language, worded
from tableside_server.tables.record import Notice, NoticeKind
from tests.support.notices import CODE, rows, subscriber, tell
from tests.support.served import GAMES
from tests.support.web_push import Subscriber, decoded, encoded, verified_claims

BASE = "https://games.example/play/"
LINK = f"{BASE}t/{CODE}"
AN_HOUR = 3600


def words(kind="turn", lang="en", seconds=None, game="petrichor"):
    notice = Notice(1, kind, CODE, game, ["Bo", "Cy"], seconds and seconds * 1000)
    return worded(notice, lang, GAMES, BASE, 0)


@pytest.mark.parametrize(("lang", "game"), [("en", "Petrichor"), ("ja", "ペトリコール")])
def test_each_kind_has_its_own_title_with_the_game_the_others_and_the_link(lang, game):
    every = [words(kind, lang) for kind in get_args(NoticeKind)]
    assert len({each.title for each in every}) == 7
    for title, body, url in every:
        assert (game in title, "Bo" in body, "Cy" in body, url) == (True, True, True, LINK)


@pytest.mark.parametrize(
    ("seconds", "english", "japanese"),
    [
        (5, "1 minute", "1分"),
        (900, "15 minutes", "15分"),
        (6 * AN_HOUR - 2, "6 hours", "6時間"),
        (72 * AN_HOUR - 2, "3 days", "3日"),
    ],
)
def test_a_reminder_says_how_long_is_left(seconds, english, japanese):
    assert words("reminder", "en", seconds).body == f"You have about {english} left. With Bo, Cy."
    assert f"残り時間は約{japanese}です。" in words("reminder", "ja", seconds).body


def test_a_game_that_is_not_installed_goes_by_its_id():
    assert words(game="gone").title == "Your turn in gone"


def test_a_language_is_read_as_browsers_and_terminals_give_it():
    tags = ["ja", "ja-JP", "JA_jp.UTF-8", "fr", "", None]
    assert list(map(language, tags)) == ["ja"] * 3 + ["en"] * 3


@pytest.mark.parametrize(
    "name",
    [
        *("@everyone", "<@123> <#4>", "<!channel>", "&lt;!here&gt;", "**a** _b_ ~~c~~ ||d||"),
        *("`a`", "[a](https://b.example)", "www.b.example", "b。example", ":smile:", "a\\n# b"),
        *("a\n> b", "\u202eAnn", "\u2067Ann", "a\u2028b"),
    ],
    ids=ascii,
)
def test_a_name_can_do_nothing(name):
    shown = inert(name)
    assert not re.search(r"[@#<>&*_~`|\[\]\\:/]|[.。]\w", shown)
    assert not {unicodedata.category(character) for character in shown} & {"Cc", "Cf", "Zl"}
    assert re.findall("[a-z]", shown) == re.findall("[a-z]", name)


def test_an_ordinary_name_is_left_alone_and_one_from_right_to_left_is_kept_apart():
    for name in ("Ann (2)", "O'Neil-Bo", "Cy Jr.", "さくら", "👩‍🌾"):
        assert inert(name) == name
    assert inert("\u05d3\u05df") == "\u2068\u05d3\u05df\u2069"


def test_discord_and_slack_are_known_by_their_hosts():
    notice, text = Notice(1, "turn", CODE, "petrichor", []), "\n".join(words())
    discord = webhook_post(URL("https://discord.com/api/webhooks/1/a?thread_id=2"), notice, words())
    assert str(discord.url) == "https://discord.com/api/v10/webhooks/1/a?thread_id=2"
    quiet = {"content": text, "allowed_mentions": {"parse": []}, "flags": 4}
    assert json.loads(discord.body) == quiet
    slack = webhook_post(URL("https://hooks.slack.com/triggers/a"), notice, words())
    assert json.loads(slack.body) == {"text": text, "mrkdwn": False, "unfurl_links": False}


async def test_each_shape_of_webhook_is_json_with_the_link_and_harmless_names(served, hook):
    paths = ["/api/webhooks/1/a", "/services/T1/B1/a", "/topic?auth=a%2bb%2f"]
    await served.restart(public_url=BASE)
    for player, path in enumerate(paths, 1):
        await subscriber(served, hook, path)
        await tell(served, player=player, others=["@here", "<!here>"], seconds=3 * AN_HOUR)
    await served.wait(1)
    (discord,), (slack,), (other,) = map(hook.sent_to, paths)
    body = "You have about 3 hours left. With ＠here, ＜!here＞."  # noqa: RUF001
    text = f"Your turn in Petrichor\n{body}\n{LINK}"
    assert discord["content"] == slack["text"] == text
    assert (discord["allowed_mentions"], slack["mrkdwn"]) == ({"parse": []}, False)
    assert other == {
        **{"kind": "turn", "table": CODE, "game": "petrichor"},
        "deadline": served.clock.unix_ms() + (3 * AN_HOUR - 1) * 1000,
        **{"title": "Your turn in Petrichor", "body": body, "url": LINK, "text": text},
    }
    assert {(it.method, it.headers["content-type"]) for it in hook.received} == {
        ("POST", "application/json")
    }

    (headers,) = (it.headers for it in hook.received if it.target == paths[2])
    as_ntfy = [
        re.sub(r"\{\{\.(\w+)}}", lambda field: other[field[1]], headers[name])
        for name in ("x-template", "x-title", "x-message", "x-click")
    ]
    assert as_ntfy == ["yes", "Your turn in Petrichor", f"{body} {LINK}", LINK]


def test_the_stand_in_decrypts_the_example_in_rfc_8291():
    private, auth = "q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94", "BTBZMqHH6r4Tts7J_aSIgg"
    body = decoded(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAm"
        "S6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_"
        "Qulcy4a-fN"
    )
    plain = Subscriber(decoded(private), decoded(auth)).decrypt(body)
    assert plain == b"When I grow up, I want to be a watermelon"


async def test_a_push_is_signed_and_only_its_browser_can_read_it(served, hook):
    ann, browser = await served.player(), Subscriber()
    push_key = (await ann.ok("notifications"))["push_key"]
    await ann.ok("notify_device", subscription=browser.subscription(hook.url()), lang="ja-JP")
    await served.restart(public_url=BASE)
    for pause, kind in enumerate(["turn", "finished"]):
        served.clock.advance(pause * 24 * AN_HOUR)
        await tell(served, kind, seconds=AN_HOUR)
        await served.wait(1)
        claims = verified_claims(hook.received[-1].headers["authorization"], push_key)
        assert 0 < claims.pop("exp") - served.clock.unix_ms() / 1000 < 24 * AN_HOUR
        assert claims == {"aud": f"http://{hook.host}", "sub": "https://games.example"}

    turn, finished = hook.received
    assert json.loads(browser.decrypt(turn.body)) == {
        "title": "「ペトリコール」であなたの番です",
        "body": "残り時間は約60分です。一緒に遊んでいる人：Bo。",
        "url": LINK,
        "tag": CODE,
    }
    wanted = {"content-encoding": "aes128gcm", "ttl": "3599", "urgency": "high"}
    assert wanted.items() <= turn.headers.items()
    assert finished.headers["urgency"] == "normal"
    assert re.fullmatch(r"[\w-]{32}", turn.headers["topic"])
    assert turn.headers["topic"] == finished.headers["topic"]
    assert CODE not in str(turn)
    assert turn.body[:86] != finished.body[:86]


async def test_bad_keys_are_refused_and_leave_the_subscription_as_it_was(served, hook):
    ann, good = await served.player(), Subscriber().subscription(hook.url())
    await ann.ok("notify_device", subscription=good)
    point = decoded(good["keys"]["p256dh"])
    off_the_curve, compressed = point[:-1] + bytes([point[-1] ^ 1]), b"\2" + point[1:33]
    bad = [{"p256dh": it} for it in ("", "é", encoded(off_the_curve), encoded(compressed))]
    for keys in [*bad, {"auth": encoded(bytes(15))}, {"auth": "!" * 22}]:
        subscription = good | {"keys": good["keys"] | keys}
        assert await ann.refused("notify_device", subscription=subscription) == "bad_request"
    assert await rows(served, "subscriptions") == 1
