"""What all messages share: the version, the tag, and how they become JSON."""

from __future__ import annotations

import json
import numbers
import re
from typing import Literal

import msgspec

VERSION = 1
PATH = "/ws"
ASSETS_PATH = "/assets/"

Role = Literal["watch", "play", "edit"]
Term = str | int | float


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Message(msgspec.Struct, tag_field="type", tag=_snake_case, omit_defaults=True):
    pass


def encode(message: Message) -> str:
    try:
        return msgspec.json.encode(message, enc_hook=_plain).decode()
    except UnicodeEncodeError:
        # Half of a surrogate pair, which a file's escapes can spell, has no UTF-8.
        text = json.dumps(msgspec.to_builtins(message, enc_hook=_plain), ensure_ascii=False)
        return text.encode(errors="replace").decode()


def _plain(value: object) -> object:
    """Plugins and minds may hand over anything: NumPy's numbers, say."""
    if isinstance(value, numbers.Real):
        return float(value)
    return str.__str__(value) + "" if isinstance(value, str) else repr(value)
