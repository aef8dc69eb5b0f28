"""Writes a command's files, and replaces none unasked."""

import os
import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path

from afford.errors import AffordError


def check_targets(targets: Iterable[Path], inputs: Mapping[str, Path | None], force: bool) -> None:
    """`inputs` are by their role, and are never replaced."""
    for target in targets:
        _check(target, inputs, force)


def write_targets(files: Mapping[Path, bytes]) -> None:
    for target, data in files.items():
        _write(target, data)


def _check(target: Path, inputs: Mapping[str, Path | None], force: bool) -> None:
    if not os.path.lexists(target):
        return
    if not os.path.isfile(target):
        raise AffordError("this is there already, and is not a file. Name a file.", str(target))
    for role, path in inputs.items():
        if path and os.path.exists(path) and target.samefile(path):
            raise AffordError(f"this is the {role}. Choose another target.", str(target))
    if not force:
        raise AffordError("this file is there already. Replace it with --force.", str(target))


def _write(target: Path, data: bytes) -> None:
    """A reader of the target sees the old file or the new one, never a part."""
    draft = target.with_name(f".afford-{secrets.token_hex(6)}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode & 0o777)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise AffordError(f"cannot write this file: {error.strerror}", str(target)) from None
