"""`afford convert`"""

import os
import secrets
from pathlib import Path

from afford.assemble import load, locate
from afford.cli.common import Exit, Uses
from afford.errors import AffordError, count_of
from afford.formats import files, interchange
from afford.model.ontology import Ontology
from afford.world.concepts import ontology_of
from afford.world.world import stage_of

_X3D = ".x3d"


def convert(
    source: str, target: Path, /, *, xslt: str | None = None, uses: Uses = (), force: bool = False
) -> Exit:
    """Write a semantic net or a world as SNIL, RDF Turtle, X3D, or whatever a stylesheet makes.

    Parameters
    ----------
    source
        SNIL (.snil, .xml), Turtle (.ttl), a world's file, or a library world such as kitchen.
    target
        The file to write: SNIL (.snil, .xml), Turtle (.ttl) or X3D (.x3d).
    xslt
        An XSLT 1.0 stylesheet, or the library's x3d, to apply to the SNIL. Then the target may
        have any suffix.
    force
        Replace the target if it is there.
    """
    # Imported here so that the other commands start without lxml and pyoxigraph.
    from afford.formats.interchange.snil_out import write_snil
    from afford.formats.interchange.turtle_out import write_turtle
    from afford.formats.interchange.xslt import find_stylesheet, transform

    suffix, valid = target.suffix.lower(), (*interchange.SUFFIXES, _X3D)
    if xslt is None and suffix not in valid:
        raise AffordError(
            f"a target ends in one of {', '.join(valid)}. For another format, give --xslt FILE.",
            str(target),
        )
    path = locate(source, "worlds")
    stylesheet = files.LIBRARY / "stylesheets" / "x3d.xsl" if suffix == _X3D else None
    if xslt is not None:
        stylesheet = find_stylesheet(xslt)
    _check_target(target, {"source": path, "stylesheet": stylesheet}, force)
    ontology = _read(path, uses)
    if stylesheet:
        shown = f"<library>/{stylesheet.name}" if files.LIBRARY in stylesheet.parents else None
        data = transform(write_snil(ontology), files.read_source(stylesheet, name=shown))
    else:
        data = (write_turtle if suffix == ".ttl" else write_snil)(ontology).encode()
    _write(target, data)
    concepts, facts = len(ontology.concepts), len(ontology.facts)
    print(f"Wrote {target} from {count_of(concepts, 'concept')} and {count_of(facts, 'fact')}.")
    return Exit.DONE


def _read(path: Path, uses: Uses) -> Ontology:
    if path.suffix.lower() in interchange.SUFFIXES:
        return interchange.read_ontology(path)
    if path.suffix.lower() not in files.SUFFIXES:
        valid = ", ".join((*interchange.SUFFIXES, *files.SUFFIXES))
        raise AffordError(f"a source is a library world, or ends in one of {valid}", str(path))
    return ontology_of(stage_of(load(path, instant=True, uses=uses)))


def _check_target(target: Path, inputs: dict[str, Path | None], force: bool) -> None:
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
