"""Compiling a script once and running it many times."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import Any

from afford.errors import AffordError, Source, Where, suggest
from afford.script.budget import Budget
from afford.script.builtin import BUILTINS
from afford.script.chance import CHANCE_NAMES, chance_functions
from afford.script.failures import FAILURES, HostFailure, located
from afford.script.host import HostFunction, plain
from afford.script.parsing import TOO_NESTED, parse
from afford.script.scopes import Frame, Globals, Scope
from afford.script.statements import Execute, block, returned
from afford.script.subset import NO_SETS, check_subset

_RUN_STEPS = 5
_RUN_FRAMES = 2
_LONGEST_SUGGESTION = 32  # comparing spellings takes cubic time


class Script:
    """Keeps nothing between runs, so it may be run again while it is running."""

    def __init__(self, source: Source, body: Execute, used: Collection[str]) -> None:
        self.text = source.text
        self._start = Where(source, 0)
        self._body = body
        self._used = tuple(used)
        self._uses_chance = not CHANCE_NAMES.isdisjoint(used)

    def run(self, given: Mapping[str, Any], budget: Budget, draw: Callable[[], float]) -> Any:
        """The value of a top-level `return`, or None. The script works on copies of `given`."""
        try:
            budget.spend(_RUN_STEPS + len(self._used))
            frame = Frame(self._names(given, budget, draw), None, budget)
            budget.enter(1, _RUN_FRAMES)
            try:
                return returned(self._body(frame))
            finally:
                budget.leave(1, _RUN_FRAMES)
        except FAILURES as error:
            raise located(error, self._start) from None
        except HostFailure as failure:
            from_host = failure.error
        raise from_host  # outside the handler, which would replace its context

    def _names(
        self, given: Mapping[str, Any], budget: Budget, draw: Callable[[], float]
    ) -> dict[str, Any]:
        names: dict[str, Any] = chance_functions(draw) if self._uses_chance else {}
        for name in self._used:
            if name in given:
                value = given[name]
                names[name] = HostFunction(name, value) if callable(value) else plain(budget, value)
        return names


def compile_script(source: Source, names: Collection[str]) -> Script:
    """`names` are the variables and functions that the host will give to each run."""
    tree, positions = parse(source)
    scope = Scope(positions)
    try:
        check_subset(tree, positions)
        body = block(scope, tree.body)
    except RecursionError:
        raise AffordError(TOO_NESTED, Where(source, 0)) from None
    _check_names(scope.globals, {*names, *BUILTINS, *CHANCE_NAMES})
    return Script(source, body, scope.globals.used)


def _check_names(found: Globals, provided: set[str]) -> None:
    unknown = found.used.keys() - found.assigned - provided
    if not unknown:
        return
    name = min(unknown, key=lambda each: (found.used[each][0].offset, each))
    where, scope = found.used[name]
    if name in ("set", "frozenset"):
        raise AffordError(NO_SETS, where)
    own = {each for each in scope.visible() if len(each) <= _LONGEST_SUGGESTION}
    advice = suggest(name[:_LONGEST_SUGGESTION], provided | own)
    raise AffordError(f"'{name}' is never assigned, given or built in. {advice}", where)
