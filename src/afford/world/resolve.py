"""Matches a call, as someone spelled it, to a function and its arguments."""

from __future__ import annotations

import math
import numbers
from collections.abc import Iterable
from typing import Any

from afford.body.calls import Call
from afford.errors import AffordError, count_of, suggest
from afford.knowledge.runtime import UNIVERSE
from afford.logic.formula import Term, show, tidy
from afford.logic.sexpr import canonical
from afford.model.kind import Argument, Function, Kind
from afford.world.actor import Actor
from afford.world.perception import glance
from afford.world.stage import KINDS, Stage


def resolve(stage: Stage, actor: Actor, call: Call) -> tuple[Call, Function]:
    """The call in its one spelling. Raises AffordError if no state could make it a valid call."""
    item, name, args = call
    if not isinstance(item, str) or not isinstance(name, str):
        raise AffordError(f"an item and a function are named by text, not {item!r} and {name!r}")
    kind: Kind | None = stage.net[KINDS].rows.get((item := canonical(item),))
    if kind is None:
        raise _unknown_item(stage, actor, item)
    try:
        return _resolve_on(stage, actor, kind, item, name, args)
    except AffordError:
        # The error would tell of the manual of an item that the body has not perceived.
        if item not in _known(stage, actor):
            raise _unknown_item(stage, actor, item) from None
        raise


def _unknown_item(stage: Stage, actor: Actor, item: Term) -> AffordError:
    return AffordError(f"unknown item '{item}'. {suggest(str(item), _known(stage, actor))}")


def _resolve_on(
    stage: Stage, actor: Actor, kind: Kind, item: str, name: str, args: Any
) -> tuple[Call, Function]:
    function = kind.by_name.get(name) or kind.by_name.get(canonical(name))
    if function is None:
        raise _no_such_function(kind, item, canonical(name))
    if not isinstance(args, tuple | list):
        raise AffordError(f"a call's arguments are a tuple, not {args!r}")
    if len(args) != len(function.args):
        form = ", ".join(f"{arg.var[1:]}: {arg.type_name}" for arg in function.args)
        raise AffordError(
            f"{item}.{function.name}({form}) takes {count_of(len(function.args), 'argument')}, "
            f"not {len(args)}"
        )
    if function.takes_only_names and _are_names(stage, args):
        return Call(item, function.name, tuple(args)), function
    terms = (_argument(stage, actor, *pair) for pair in zip(function.args, args, strict=True))
    return Call(item, function.name, tuple(terms)), function


def _are_names(stage: Stage, args: Iterable[Any]) -> bool:
    """Whether all are spelled as the world has them already, as in an option."""
    names = stage.net[UNIVERSE].rows
    for arg in args:  # noqa: SIM110 (a generator is slower, and this runs on every call)
        if type(arg) is not str or (arg,) not in names:
            return False
    return True


def _no_such_function(kind: Kind, item: str, name: str) -> AffordError:
    if several := [function.name for function in kind.functions if function.bare_name == name]:
        return AffordError(f"{item} has several functions '{name}'. Say {' or '.join(several)}.")
    advice = suggest(name, [function.name for function in kind.functions])
    return AffordError(f"{item} has no function '{name}'. {advice}")


def _argument(stage: Stage, actor: Actor, arg: Argument, value: Any) -> Term:
    label = f"the argument '{arg.var[1:]}'"
    term: Term
    if arg.sort == "number":
        if isinstance(value, bool) or not isinstance(value, numbers.Real) or not _is_finite(value):
            raise AffordError(f"{label} is a number, not {value!r}")
        term = tidy(float(value))
    elif not isinstance(value, str):
        raise AffordError(f"{label} is {'text' if arg.sort == 'text' else 'a name'}, not {value!r}")
    else:
        term = str(value) if arg.sort == "text" else canonical(str(value))
    if arg.choices and term not in arg.choices:
        choices = ", ".join(map(show, arg.choices))
        raise AffordError(f"{label} is one of {choices}, not {show(term)}")
    if arg.sort == "name" and not arg.choices and not stage.net.knows_of(term):
        raise _unknown_item(stage, actor, term)
    return term


def _is_finite(number: Any) -> bool:
    return abs(number) < 1e300 and not math.isnan(number)


def _known(stage: Stage, actor: Actor) -> list[str]:
    glance(stage, actor)
    return [item for item in stage.items() if actor.knows_everything or item in actor.memory]
