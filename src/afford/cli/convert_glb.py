"""`afford convert` to and from GLB. The writers bring in NumPy, so they are imported late."""

from pathlib import Path

from afford.assemble import load, read_kind, sandbox_for
from afford.cli.common import Uses
from afford.errors import AffordError
from afford.formats import files, interchange
from afford.formats.definitions import read_document
from afford.formats.foreign import is_smart_object
from afford.formats.packing import unpack
from afford.world.world import stage_of


def glb_file(path: Path, uses: Uses) -> bytes:
    from afford.formats.glb.kinds import write_kind
    from afford.formats.glb.worlds import write_world

    suffix = path.suffix.lower()
    if suffix in interchange.SUFFIXES and path.is_file() and not is_smart_object(path):
        raise AffordError("a semantic net has no shapes for a GLB. Convert it to .x3d.", str(path))
    if suffix in files.SUFFIXES and read_document(path)["world"].value is not None:
        return write_world(stage_of(load(path, instant=True, uses=uses)))
    return write_kind(read_kind(path, uses=uses))


def unpacked_files(path: Path, target: Path, uses: Uses) -> dict[Path, bytes]:
    """Only what the kind is seen to need, and under our own names: a GLB is a stranger's."""
    from afford.formats.glb.sources import sources_of

    if path.suffix.lower() != ".glb" or unpack(path, sandbox_for(path, uses)) is None:
        raise AffordError(
            "only a GLB that Afford has written a kind to converts to YAML. "
            "For any other model, use `afford new kind --from MODEL`.",
            str(path),
        )
    sources = sources_of(read_kind(path, uses=uses))
    (_, main), *others = ((name, text.encode()) for name, text in sources.kinds.items())
    beside = {target.parent / name: data for name, data in (*others, *sources.files.items())}
    if target in beside:
        raise AffordError("another kind in the GLB needs this name. Choose another.", str(target))
    return {target: main, **beside}
