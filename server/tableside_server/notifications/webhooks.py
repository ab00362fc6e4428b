"""The JSON that each kind of webhook is sent."""

import re

import msgspec
from yarl import URL

from tableside_server.notifications.hosts import DISCORD, SLACK
from tableside_server.notifications.posting import GONE, PASSING, Post
from tableside_server.notifications.wording import Words
from tableside_server.tables.record import Notice

# The paths count too, since relays and self-hosted chat servers copy them.
_DISCORD_PATH = re.compile(r"/api(/v\d+)?/webhooks/")
_SLACK_PATH = re.compile(r"/services/T\w+/B\w+/")
_SUPPRESS_EMBEDS = 1 << 2
_JSON = {"Content-Type": "application/json"}


def webhook_post(url: URL, notice: Notice, words: Words) -> Post:
    text, encode = "\n".join(filter(None, words)), msgspec.json.encode
    if url.raw_host == SLACK or _SLACK_PATH.match(url.path):
        plain = {"text": text, "mrkdwn": False, "unfurl_links": False}
        return Post(url, _JSON, encode(plain))
    if url.raw_host in DISCORD:
        # Its oldest version, which a URL without one gets, gives waits in milliseconds.
        url = url.with_path(_DISCORD_PATH.sub("/api/v10/webhooks/", url.path, 1), keep_query=True)
    if url.raw_host in DISCORD or _DISCORD_PATH.match(url.path):
        quiet = {"content": text, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
        # Discord answers 401 when the webhook's token has been replaced.
        return Post(url, _JSON, encode(quiet), gone=(*GONE, 401))
    facts = {"kind": notice.kind, "table": notice.code, "game": notice.game}
    body = facts | {"deadline": notice.deadline, **words._asdict(), "text": text}
    # A self-hosted ntfy can't be told from any other host. With these headers it takes the JSON
    # at the topic's own URL, which keeps its `?auth=`. Other receivers ignore them.
    for_ntfy = {
        "X-Template": "yes",
        "X-Title": "{{.title}}",
        "X-Message": "{{.body}} {{.url}}",
        "X-Click": words.url,
    }
    # ntfy can refuse a good token while it serves an anonymous request from the same address.
    passing = (*PASSING, 403) if "auth" in url.query else PASSING
    return Post(url, _JSON | for_ntfy, encode(body), passing=passing)
