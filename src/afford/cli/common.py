"""What the commands share."""

from __future__ import annotations

import enum
import json
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

Uses = Annotated[
    tuple[Path, ...],
    Parameter(help="Another folder that files may read from. May be repeated.", show_default=False),
]
AsJson = Annotated[bool, Parameter(name="--json", help="Print JSON.", show_default=False)]


class Exit(enum.IntEnum):
    DONE = 0
    FAILED = 1
    BAD_INPUT = 2
    GAVE_UP = 3
    INTERRUPTED = 130
    CLOSED_PIPE = 141


def print_json(data: object) -> None:
    print(json.dumps(data, indent=1))
