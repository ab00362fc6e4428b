"""Which URLs are allowed. Nothing here opens a connection."""

import pytest

from tableside_protocol import Refused, TablesideError
from tableside_server.notifications.hosts import USUAL_HOSTS, AllowedHosts

HOSTS = AllowedHosts(
    [" Chat.Example. ", "own.example:8443", "*.push.example", "127.0.0.1:81", "[0::1]:82"]
)


@pytest.mark.parametrize(
    ("typed", "sent_to"),
    [
        ("https://chat.example/a/B?auth=C", "https://chat.example/a/B?auth=C"),
        (" HTTPS://CHAT.example.:443/a#b\n", "https://chat.example/a"),
        ("ｈｔｔｐｓ：／／ｃｈａｔ．ｅｘａｍｐｌｅ／ａ", "https://chat.example/a"),  # noqa: RUF001
        ("chat.example/topic", "https://chat.example/topic"),
        ("own.example:8443/topic", "https://own.example:8443/topic"),
        (
            "https://a.b.push.example/w/?token=a%2bb%2f",
            "https://a.b.push.example/w/?token=a%2bb%2f",
        ),
        ("http://127.0.0.1:81/a", "http://127.0.0.1:81/a"),
        ("http://[::0:1]:82/a", "http://[::1]:82/a"),
    ],
)
def test_an_allowed_url_is_sent_to_in_its_clean_form(typed, sent_to):
    url = HOSTS.check(typed).url
    assert str(url) == sent_to
    assert HOSTS.check(str(url)).url == url


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("https://other.example/secret", "not_allowed"),
        ("https://chat.example@other.example/secret", "not_allowed"),
        ("https://chat.example:443@other.example/secret", "not_allowed"),
        ("https://other.example#@chat.example/secret", "not_allowed"),
        ("https://other.example?@chat.example/secret", "not_allowed"),
        ("https://ann:secret@chat.example/", "not_allowed"),
        ("https://chat.example.other.example/secret", "not_allowed"),
        ("https://mychat.example/secret", "not_allowed"),
        ("https://a.chat.example/secret", "not_allowed"),
        ("https://push.example/secret", "not_allowed"),
        ("https://mypush.example/secret", "not_allowed"),
        ("https://chat.example:8443/secret", "not_allowed"),
        ("https://own.example/secret", "not_allowed"),
        ("http://chat.example/secret", "not_allowed"),
        ("http://own.example:8443/secret", "not_allowed"),
        ("http://127.0.0.1:82/secret", "not_allowed"),
        ("http://localhost:81/secret", "not_allowed"),
        ("http://2130706433:81/secret", "not_allowed"),
        ("http://[::ffff:127.0.0.1]:81/secret", "not_allowed"),
        ("ws://127.0.0.1:81/secret", "not_allowed"),
        ("file:///secret", "not_allowed"),
        ("https://other.example\\@chat.example/secret", "bad_request"),
        ("https://other.example%2f.push.example/secret", "bad_request"),
        ("https://chat.example../secret", "bad_request"),
        ("https://chat.example/secret\r\nX: y", "bad_request"),
        ("https://chat.example:99999/secret", "bad_request"),
        ("https://[::1/secret", "bad_request"),
        ("https://chat.example/secret\ud800", "bad_request"),
        ("", "bad_request"),
    ],
    ids=ascii,
)
def test_any_other_is_refused_without_being_quoted(typed, code):
    with pytest.raises(Refused) as refusal:
        HOSTS.check(typed)
    assert refusal.value.code == code
    assert "secret" not in str(refusal.value)


def test_the_list_is_shown_in_its_clean_form():
    shown = ["chat.example", "own.example:8443", "*.push.example", "127.0.0.1:81", "[::1]:82"]
    assert HOSTS.names == shown


@pytest.mark.parametrize(
    "url",
    [
        "https://discord.com/api/webhooks/1/a",
        "https://hooks.slack.com/services/T1/B1/a",
        "https://ntfy.sh/a",
        "https://fcm.googleapis.com/fcm/send/a:b",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://web.push.apple.com/a",
        "https://wns2-par02p.notify.windows.com/w/?token=a",
    ],
)
def test_the_ready_list_has_the_usual_services(url):
    assert str(AllowedHosts(USUAL_HOSTS).check(url).url) == url


@pytest.mark.parametrize("typed", ["", "*", "*.", "https://a.example/secret", "a:b", "a:0", "::1"])
def test_a_host_that_makes_no_sense_is_named_as_the_flags_fault(typed):
    with pytest.raises(TablesideError, match="--notify-host takes a host") as error:
        AllowedHosts([typed])
    assert "secret" not in str(error.value)
