"""Runs one stylesheet. It is a program of its own, because libxslt cannot be interrupted.

Standard input is JSON with `stylesheet`, `document`, `seconds` and `memory`. Standard output is
one line of JSON with `ok`, `swollen` and `messages` (line numbers and texts), then the result.
"""

from __future__ import annotations

import contextlib
import json
import sys
from typing import Any

from lxml import etree


class _Refuse(etree.Resolver):
    """Access control does not cover what is loaded while a stylesheet compiles."""

    def resolve(self, url: str, *_: Any) -> Any:
        raise PermissionError(f"read rights for {url} denied")


def _limit(seconds: int, memory: int) -> None:
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_CPU: seconds, resource.RLIMIT_AS: memory, resource.RLIMIT_CORE: 0}
        for sort, most in limits.items():
            # A lower limit is in force already, or this system has none of the sort.
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(sort, (most, most))


def _peak() -> int:
    """The most bytes that this process has held, where the system says."""
    with contextlib.suppress(OSError), open("/proc/self/status", "rb") as status:
        return sum(int(line.split()[1]) * 1024 for line in status if line.startswith(b"VmPeak"))
    return 0


def main() -> None:
    job = json.load(sys.stdin.buffer)
    _limit(job["seconds"], job["memory"])
    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True)
    parser.resolvers.add(_Refuse())
    transform: Any = None
    ok, result, entries, last = False, b"", [], []
    try:
        stylesheet = etree.fromstring(job["stylesheet"].encode(), parser, base_url="stylesheet")
        nothing = etree.XSLTAccessControl.DENY_ALL  # type: ignore[attr-defined]
        transform = etree.XSLT(stylesheet, access_control=nothing)
        output = transform(etree.fromstring(job["document"].encode(), parser))
        ok, result = True, bytes(output)
    except (etree.LxmlError, OSError, MemoryError, LookupError, ValueError) as error:
        entries = list(getattr(error, "error_log", ()))
        last = [(0, str(error) or type(error).__name__)]
    if transform is not None:
        entries = list(transform.error_log)
    messages = [(e.line if e.filename == "stylesheet" else 0, e.message) for e in entries] + last
    # libxslt reports a failed allocation as whatever goes wrong next.
    report = {"ok": ok, "messages": messages, "swollen": _peak() > job["memory"] / 2}
    sys.stdout.buffer.write(json.dumps(report).encode() + b"\n" + result)


if __name__ == "__main__":
    main()
