"""Transforms SNIL with an XSLT 1.0 stylesheet that can read and write nothing else."""

from __future__ import annotations

import json
import math
import subprocess
import sys
from pathlib import Path

from afford.errors import AffordError, Source, suggest
from afford.formats.files import LIBRARY, similar_file
from afford.formats.interchange.notes import Notes, at_line
from afford.formats.interchange.safe_xml import Document

SECONDS = 10.0
"""How long a stylesheet may run, and as long again for each 2 MB of SNIL."""
_MEMORY = 2**29
_XSL = "{http://www.w3.org/1999/XSL/Transform}"
_PROGRAM = Path(__file__).with_name("xslt_process.py")
_RUNAWAY = "Look for a template that calls itself without end."
_SHUT_IN = "a stylesheet may read and write no file and no URL"


def find_stylesheet(name: str) -> Path:
    """A file if there is one, or else the library's stylesheet of that name."""
    path = Path(name)
    library = {file.stem: file for file in (LIBRARY / "stylesheets").glob("*.xsl")}
    if not path.exists() and name.lower() not in library:
        advice = similar_file(path).strip() or suggest(name, library)
        raise AffordError(f"there is no file or library stylesheet '{name}'. {advice}")
    return path if path.is_file() else library.get(name.lower(), path)


def transform(snil: str, stylesheet: Source) -> bytes:
    document = _checked(stylesheet)
    seconds = SECONDS * (1 + len(snil) / 2e6)
    job = {"stylesheet": document.text, "document": snil}
    limits = {"seconds": math.ceil(seconds) + 1, "memory": _MEMORY + 100 * len(snil)}
    try:
        done = subprocess.run(
            [sys.executable, "-P", str(_PROGRAM)],
            input=json.dumps(job | limits).encode(),
            capture_output=True,
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        message = f"the stylesheet was stopped after {seconds:.0f} s. {_RUNAWAY}"
        raise AffordError(message, stylesheet.name) from None
    except OSError as error:
        raise AffordError(f"cannot start XSLT: {error.strerror}", stylesheet.name) from None
    if done.returncode:
        message = f"the stylesheet ran out of memory or crashed. {_RUNAWAY}"
        raise AffordError(message, stylesheet.name)
    head, _, result = done.stdout.partition(b"\n")
    report = json.loads(head)
    if not report["ok"]:
        raise _failure(report["messages"], report["swollen"], stylesheet)
    notes = Notes(stylesheet.name)
    for _, message in report["messages"]:
        notes.warn("messages", message)
    if not result.strip():
        notes.warn("empty results", "the stylesheet wrote nothing. Match 'semantic-net' or '/'.")
    notes.close()
    return result


def _checked(stylesheet: Source) -> Document:
    document = Document(stylesheet)
    root = document.root
    if not root.tag.startswith(_XSL) and f"{_XSL}version" not in root.attrib:
        raise AffordError(
            f'a stylesheet starts with <xsl:stylesheet version="1.0" xmlns:xsl="{_XSL[1:-1]}">',
            document.where(root),
        )
    for element in root.iter(f"{_XSL}include", f"{_XSL}import"):
        raise AffordError(
            f"{_SHUT_IN}, so xsl:{element.tag.removeprefix(_XSL)} is refused. "
            "Copy the templates into this file.",
            document.where(element),
        )
    return document


def _failure(messages: list[tuple[int, str]], is_swollen: bool, stylesheet: Source) -> AffordError:
    line = next((line for line, _ in messages if line > 0), 0)
    texts = list(dict.fromkeys(" ".join(text.split()) for _, text in messages))
    everything = " ".join(texts).lower()
    if "infinite" in everything and "recursion" in everything:
        cause = f"the stylesheet recurses too deeply. {_RUNAWAY}"
    elif is_swollen:
        cause = f"the stylesheet ran out of memory. {_RUNAWAY}"
    elif "rights for" in everything or "cannot resolve uri" in everything:
        cause = f"{_SHUT_IN}. Remove document() and exsl:document."
    else:
        cause = f"the stylesheet failed: {'; '.join(texts[-4:])[:400]}"
    return AffordError(cause, at_line(stylesheet, line, 1) if line else stylesheet.name)
