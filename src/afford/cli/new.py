"""`afford new`"""

from pathlib import Path
from typing import Literal

from afford.cli.common import Exit
from afford.errors import AffordError
from afford.formats.definitions import define
from afford.formats.document import Node
from afford.formats.files import LIBRARY
from afford.logic.sexpr import NAME, canonical


def new(sort: Literal["kind", "world"], name: str | None = None, /) -> Exit:
    """Write a commented kind or world to start from.

    Parameters
    ----------
    sort
        What to write.
    name
        Its name, or the path of its file. The file is NAME.yaml, and is never overwritten.
    """
    path = Path(name or f"my_{sort}")
    if path.suffix.lower() not in (".yaml", ".yml"):
        path = Path(f"{path}.yaml")
    word = canonical("_".join(path.stem.split()))
    if not NAME.fullmatch(word):
        raise AffordError(f"'{path.stem}' is no name. Use letters, digits, _ and -.")
    if sort == "kind":
        define(word, Node(), None)
    starter = (LIBRARY / "starters" / f"{sort}.yaml").read_text(encoding="utf-8")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(starter.replace(f"my_{sort}", word))
    except FileExistsError:
        raise AffordError("this file is there already. Choose another name.", str(path)) from None
    except OSError as error:
        raise AffordError(f"cannot write this file: {error.strerror}", str(path)) from None
    following = "run" if sort == "world" else "inspect"
    print(f"Wrote {path}. Edit it, then try `afford check {path}` and `afford {following} {path}`.")
    return Exit.DONE
