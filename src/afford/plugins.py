"""Adds function classes, annotation classes, steps and minds, for files to name.

Register them before loading a file that names them. A file can never import code itself.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from afford.errors import AffordError as _AffordError
from afford.formats.schema import STEP as _STEP
from afford.model import extensions as _extensions
from afford.model.extensions import Change, FunctionClass, ItemView

__all__ = [
    "Change",
    "FunctionClass",
    "ItemView",
    "register_annotation_class",
    "register_function_class",
    "register_mind",
    "register_step",
]


def register_function_class(name: str, function_class: type[FunctionClass]) -> None:
    """Lets a function say `class: name`. The class is built with the function's `with:`."""
    _extensions.FUNCTION_CLASSES.add(name, function_class)


def register_annotation_class(name: str, compute: Callable[[ItemView, Any], Any]) -> None:
    """Lets an annotation's argument say `name: setting`, for `compute(item, setting)`."""
    _extensions.ANNOTATION_CLASSES.add(name, compute)


def register_step(name: str, expand: Callable[[Any], Sequence[Mapping[str, Any]]]) -> None:
    """Lets `steps` say `name: value`, for the built-in steps that `expand(value)` gives."""
    if name in _STEP.fields:
        raise _AffordError(f"'{name}' is a built-in step. Use another name.")
    _extensions.STEPS.add(name, expand)


def register_mind(name: str, mind: Callable[..., Any]) -> None:
    """Lets a body say `mind: name`. It is built as `mind(seed=..., **settings)`."""
    _extensions.MINDS.add(name, mind)
