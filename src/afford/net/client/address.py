"""Reads a link that a server printed."""

from __future__ import annotations

from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from afford.errors import AffordError
from afford.net.protocol.wire import PATH

_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}


class Address(NamedTuple):
    url: str
    token: str
    body: str | None
    name: str | None


def read_link(link: str, token: str | None) -> Address:
    """The link is left out of errors, since its token is a secret."""
    try:
        parts = urlsplit(link.strip())
        is_link = parts.scheme in _SCHEMES and parts.hostname and parts.port != 0
    except (ValueError, AttributeError, TypeError):
        is_link = False
    if not is_link:
        raise AffordError("a link is as `afford serve` prints it: http://HOST:PORT/#token=...")
    given = dict(parse_qsl(parts.fragment))
    token = given.get("token") if token is None else token
    if not isinstance(token, str):
        raise AffordError("the link has no token. Give all of it, up to the end of #token=...")
    url = f"{_SCHEMES[parts.scheme]}://{parts.netloc}{PATH}"
    return Address(url, token, given.get("body"), given.get("name"))
