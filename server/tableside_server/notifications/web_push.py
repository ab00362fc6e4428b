"""Web Push: a message that only the browser can read (RFC 8291), signed as ours (RFC 8292)."""

import base64
import hmac

import http_ece
import msgspec
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)
from py_vapid import Vapid02
from yarl import URL

from tableside_protocol import Refused
from tableside_protocol.requests import PushKeys
from tableside_server.notifications.posting import Post
from tableside_server.notifications.wording import Words
from tableside_server.storage.outbox import Claimed
from tableside_server.storage.subscriptions import Target

# A token may last a day at most, and Apple asks for no more than one new one in an hour.
TOKEN_SECONDS = 12 * 3600
RENEWAL_SECONDS = 6 * 3600
NO_CONTACT = "mailto:tableside@example.org"


def new_key() -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())


def browser_keys(keys: PushKeys) -> tuple[bytes, bytes]:
    """Give a subscription's public key and its secret, or refuse them."""
    try:
        public, secret = _decoded(keys.p256dh), _decoded(keys.auth)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), public)
    except ValueError:
        public = secret = b""
    if (len(public), len(secret)) != (65, 16):
        raise Refused("bad_request", "Those are not the keys of a Web Push subscription.")
    return public, secret


class WebPush:
    def __init__(self, key: bytes) -> None:
        self._vapid = Vapid02.from_pem(key)
        # Its own check of the contact would refuse an address with a port.
        self._vapid.conf["no-strict"] = True
        point = self._vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.public_key = _encoded(point)
        self._tokens: dict[str, str] = {}
        self._tokens_made = 0

    def post(self, url: URL, claimed: Claimed, words: Words, now: int) -> Post:
        target, notice = claimed.target, claimed.notice
        # The push service reads the topic, and must not learn the table's code from it.
        topic = hmac.digest(target.auth, claimed.topic.encode(), "sha256")[:24]
        headers = {
            "Authorization": self._token(str(url.origin()), URL(words.url), now // 1000),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(max(1, (claimed.expires_at - now) // 1000)),
            "Topic": _encoded(topic),
            "Urgency": "normal" if notice.kind in ("started", "finished") else "high",
        }
        message = msgspec.json.encode({**words._asdict(), "tag": claimed.topic})
        return Post(url, headers, _encrypted(message, target))

    def _token(self, audience: str, link: URL, seconds: int) -> str:
        if not 0 <= seconds - self._tokens_made < RENEWAL_SECONDS or len(self._tokens) > 1000:
            self._tokens, self._tokens_made = {}, seconds
        if audience not in self._tokens:
            is_public = link.scheme == "https" and "." in (link.raw_host or "")
            contact = str(link.origin()) if is_public else NO_CONTACT
            claims = {"aud": audience, "sub": contact, "exp": seconds + TOKEN_SECONDS}
            self._tokens[audience] = self._vapid.sign(claims)["Authorization"]
        return self._tokens[audience]


def _encrypted(message: bytes, target: Target) -> bytes:
    once = ec.generate_private_key(ec.SECP256R1())
    return bytes(
        http_ece.encrypt(message, private_key=once, dh=target.p256dh, auth_secret=target.auth)
    )


def _encoded(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _decoded(text: str) -> bytes:
    bare = text.rstrip("=")
    return base64.b64decode(bare + "=" * (-len(bare) % 4), b"-_", validate=True)
