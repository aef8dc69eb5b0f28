"""Functions that a script defines, and how arguments meet their parameters."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import Any

from afford.errors import count_of
from afford.script.budget import Budget
from afford.script.failures import shortened
from afford.script.scopes import Evaluate, Frame
from afford.script.values import Function

_CALL_STEPS = 2
_CALL_FRAMES = 2


class Parameters:
    def __init__(self, name: str, node: ast.arguments) -> None:
        self.function_name = name
        self._positional = [each.arg for each in (*node.posonlyargs, *node.args)]
        self._single = self._positional + [each.arg for each in node.kwonlyargs]
        self._by_keyword = frozenset(self._single[len(node.posonlyargs) :])
        self._rest = node.vararg.arg if node.vararg else None
        self._other_keywords = node.kwarg.arg if node.kwarg else None
        self.names = self._single + [each for each in (self._rest, self._other_keywords) if each]
        optional = self._positional[len(self._positional) - len(node.defaults) :]
        self.defaults = dict(zip(optional, node.defaults, strict=True)) | {
            each.arg: default
            for each, default in zip(node.kwonlyargs, node.kw_defaults, strict=True)
            if default
        }

    def bind(
        self, arguments: Sequence[Any], keywords: dict[str, Any], defaults: dict[str, Any]
    ) -> dict[str, Any]:
        bound = dict(zip(self._positional, arguments, strict=False))
        if not keywords and len(arguments) == len(bound) == len(self.names):
            return bound
        if self._rest:
            bound[self._rest] = tuple(arguments[len(bound) :])
        elif len(arguments) > len(bound):
            raise self._misfit(f"it has {count_of(len(arguments), 'positional argument')}")
        others = {}
        for name, value in keywords.items():
            if name not in self._by_keyword:
                others[name] = value
            elif name in bound:
                raise self._misfit(f"'{name}' is given twice")
            else:
                bound[name] = value
        if self._other_keywords:
            bound[self._other_keywords] = others
        elif others:
            raise self._misfit(f"there is no keyword '{shortened(next(iter(others)), 40)}'")
        for name in self._single:
            if name not in bound:
                if name not in defaults:
                    raise self._misfit(f"'{name}' is missing")
                bound[name] = defaults[name]
        return bound

    def _misfit(self, reason: str) -> TypeError:
        shown = ", ".join(self.names)
        return TypeError(f"this call does not fit {self.function_name}({shown}): {reason}")


class Closure(Function):
    __slots__ = ("_body", "_defaults", "_frame", "_parameters", "_steps")

    def __init__(
        self,
        parameters: Parameters,
        defaults: dict[str, Any],
        body: Evaluate,
        steps: int,
        frame: Frame,
    ) -> None:
        self.name = parameters.function_name
        self._parameters = parameters
        self._defaults = defaults
        self._body = body
        self._steps = steps + len(parameters.names) + _CALL_STEPS
        self._frame = frame

    def call(self, budget: Budget, arguments: Sequence[Any], keywords: dict[str, Any]) -> Any:
        budget.spend(self._steps)
        names = self._parameters.bind(arguments, keywords, self._defaults)
        budget.enter(1, _CALL_FRAMES)
        try:
            return self._body(Frame(names, self._frame, budget))
        finally:
            budget.leave(1, _CALL_FRAMES)
