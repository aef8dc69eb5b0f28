"""How a GLB carries a kind's own files, so that the kind reads back exactly.

The glTF's `extras.afford` has `format`, the `manual`, `kinds` (texts by relative path, the main one
first), `files` (by relative path, each a `bufferView` and its `sha256`) and a hash of the
`picture`. A world's has `world` instead.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
import struct
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypeVar

from afford.errors import AffordError, log
from afford.formats.document import Node, parse
from afford.formats.files import LARGEST_FILE, FileSource, Sandbox

KEY, FORMAT = "afford", 1
_MOST_BYTES, _MOST_FILES = 512 * 2**20, 10_000
_HEADER, _CHUNK = struct.Struct("<4sII"), struct.Struct("<I4s")
_SEGMENT = re.compile(r"(?!\.)[^\\:\x00-\x1f\ud800-\udfff]{1,200}")
_AGAIN = "Export it again with `afford convert`."
_SORTS = {dict: "a map", list: "a list", str: "text", int: "a whole number from 0 up"}

_Value = TypeVar("_Value")


class Sources(NamedTuple):
    """By relative path. The main kind is the first."""

    kinds: Mapping[str, str]
    files: Mapping[str, bytes]


def pack(manual: object, sources: Sources, view: Callable[[bytes], int]) -> dict[str, Any]:
    """The extras. `view` puts bytes into the GLB's buffer, and gives their view's number."""
    _check_paths([*sources.kinds, *sources.files], None)
    if sum(map(len, sources.files.values())) > _MOST_BYTES:
        raise AffordError(f"this kind's models take more than {_MOST_BYTES // 2**20} MB")
    files = {
        name: {"bufferView": view(data), "sha256": hashlib.sha256(data).hexdigest()} if data else {}
        for name, data in sources.files.items()
    }
    kinds = [{"path": name, "text": text} for name, text in sources.kinds.items()]
    return {KEY: {"format": FORMAT, "manual": manual, "kinds": kinds, "files": files}}


def seal(gltf: dict[str, Any]) -> None:
    gltf["extras"][KEY]["picture"] = _picture(gltf)


def _picture(gltf: dict[str, Any]) -> str:
    drawn = [gltf.get(key) for key in ("nodes", "meshes", "accessors", "materials")]
    return hashlib.sha256(json.dumps(drawn, sort_keys=True).encode()).hexdigest()[:16]


def unpack(path: Path, sandbox: Sandbox) -> list[Node] | None:
    """The kinds' documents, the main one first, or None for a GLB that is only a model."""
    try:
        with path.open("rb") as file:
            sources = (reader := _Reader(file, str(path))).sources()
    except OSError as error:
        raise AffordError(f"cannot read this file: {error.strerror}", str(path)) from None
    if sources is None:
        return None
    if reader.is_edited and path not in sandbox.models:
        sandbox.models[path] = {}
        log.warning(
            f"{path}: warning: another tool has changed this GLB, but the kind is read from the "
            "files packed in it. To use the change, name the GLB as a part's `model`."
        )
    for name, data in sources.files.items():
        sandbox.packed[Path(os.path.normpath(path / name))] = data
    documents = []
    for name, text in sources.kinds.items():
        document = parse(FileSource(str(path / name), text, None, path / name, sandbox))
        if document["kind"].value is None:
            raise AffordError(f"this packed file is no kind. {_AGAIN}", document.where)
        document.value.pop("uses", None)
        documents.append(document)
    return documents


class _Reader:
    def __init__(self, file: BinaryIO, name: str) -> None:
        self.is_edited = False
        self._file = file
        self._name = name
        self._size = os.fstat(file.fileno()).st_size

    def sources(self) -> Sources | None:
        gltf = self._gltf()
        extras = gltf.get("extras") if isinstance(gltf, dict) else None
        if not isinstance(extras, dict) or KEY not in extras:
            return None
        packed = self._typed(extras, KEY, dict)
        if (version := self._typed(packed, "format", int)) > FORMAT:
            raise AffordError(
                f"this GLB is packed in format {version}, and this version of Afford reads format "
                f"{FORMAT}. Upgrade Afford.",
                self._name,
            )
        if "world" in packed:
            return None
        kinds, files = self._typed(packed, "kinds", list), self._typed(packed, "files", dict)
        paths = [self._typed(kind, "path", str) for kind in kinds]
        texts = [self._typed(kind, "text", str) for kind in kinds]
        if not kinds:
            raise self._damaged("`kinds` is empty")
        if any(re.search("[\ud800-\udfff]", text) for text in texts):
            raise self._damaged("a kind's text is not Unicode")
        _check_paths([*paths, *files], self._name)
        self.is_edited = packed.get("picture") != _picture(gltf)
        return Sources(dict(zip(paths, texts, strict=True)), self._files(gltf, files))

    def _gltf(self) -> Any:
        """What is wrong with a GLB that is not ours is for the reader of models to say."""
        head = self._file.read(_HEADER.size + _CHUNK.size).ljust(_HEADER.size + _CHUNK.size)
        magic, _, whole = _HEADER.unpack_from(head)
        length, sort = _CHUNK.unpack_from(head, _HEADER.size)
        if (magic, sort) != (b"glTF", b"JSON") or length > 4 * LARGEST_FILE:
            return None
        text = self._file.read(min(length, self._size))
        if f'"{KEY}"'.encode() not in text:
            return None
        if max(whole, len(head) + length) > self._size:
            raise self._damaged(f"it is cut short, after {self._size:,} bytes")
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            raise self._damaged("its JSON cannot be read") from None

    def _files(self, gltf: Any, entries: dict[str, Any]) -> dict[str, bytes]:
        length, sort = _CHUNK.unpack(self._file.read(_CHUNK.size).ljust(_CHUNK.size))
        start = self._file.tell()
        length = min(length, self._size - start) if sort == b"BIN\0" else 0
        spans = {name: self._span(gltf, name, entries[name], length) for name in entries}
        # Many entries may share their bytes, so the file's own size is no bound.
        if sum(size for _, size in spans.values()) > _MOST_BYTES:
            raise self._damaged(f"its files take more than {_MOST_BYTES // 2**20} MB")
        files = {}
        for name, (offset, size) in spans.items():
            self._file.seek(start + offset)
            data = files[name] = self._file.read(size)
            if entries[name] and entries[name].get("sha256") != hashlib.sha256(data).hexdigest():
                raise self._damaged(f"'{name}' has changed, as when another tool saves the GLB")
        return files

    def _span(self, gltf: Any, name: str, entry: object, length: int) -> tuple[int, int]:
        """An empty file has an empty entry, since glTF has no empty views."""
        if entry == {}:
            return 0, 0
        number, views = (
            self._typed(entry, "bufferView", int),
            self._typed(gltf, "bufferViews", list),
        )
        if number >= len(views):
            raise self._damaged(f"'{name}' is in view {number}, and there are {len(views)}")
        size = self._typed(views[number], "byteLength", int)
        offset = self._typed({"byteOffset": 0} | views[number], "byteOffset", int)
        if offset + size > length:
            raise self._damaged(f"'{name}' lies beyond the end of the buffer")
        return offset, size

    def _typed(self, holder: object, key: str, sort: type[_Value]) -> _Value:
        value = holder.get(key) if isinstance(holder, dict) else None
        if type(value) is not sort or (isinstance(value, int) and value < 0):
            raise self._damaged(f"`{key}` must be {_SORTS[sort]}")
        return value

    def _damaged(self, reason: str) -> AffordError:
        return AffordError(f"the kind in this GLB is damaged: {reason}. {_AGAIN}", self._name)


def _check_paths(paths: Iterable[str], where: str | None) -> None:
    """They may be written to a disk, of any system."""
    files, folders = set[str](), set[str]()
    for path in paths:
        segments = path.split("/")
        if len(segments) > 32 or not all(map(_SEGMENT.fullmatch, segments)):
            raise AffordError(
                f"a GLB cannot hold the path {path[:200]!r}. A packed path is short and relative, "
                "has no `:` or `\\`, and no name in it starts with a dot.",
                where,
            )
        above = {"/".join(segments[:end]) for end in range(1, len(segments))}
        if path in files or path in folders or not above.isdisjoint(files):
            raise AffordError(f"the packed path {path[:200]!r} clashes with another", where)
        if len(files) == _MOST_FILES:
            raise AffordError(f"a GLB can hold at most {_MOST_FILES:,} files", where)
        files.add(path)
        folders |= above
