"""Compiles lists, tuples, dicts and f-strings that are written out."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any

from afford.script.containers import expect_dict, update
from afford.script.expressions import compiles, expression
from afford.script.failures import FAILURES, located
from afford.script.scopes import Evaluate, Frame, Scope
from afford.script.text import formatted, show
from afford.script.values import collect

_CONVERSIONS: dict[int, Callable[[Any], str]] = {ord("s"): str, ord("r"): repr, ord("a"): ascii}


def spread_items(scope: Scope, nodes: list[ast.expr]) -> Callable[[Frame], list[Any]]:
    """The items of a list or the arguments of a call, any of which may have a `*`."""
    parts = [
        (expression(scope, node.value), True)
        if isinstance(node, ast.Starred)
        else (expression(scope, node), False)
        for node in nodes
    ]

    def evaluate(frame: Frame) -> list[Any]:
        items = []
        for part, is_starred in parts:
            if is_starred:
                spread = collect(frame.budget, part(frame))
                frame.budget.spend(len(spread))
                items += spread
            else:
                items.append(part(frame))
        return items

    return evaluate


@compiles(ast.List, ast.Tuple, frames=2)
def _sequence(scope: Scope, node: ast.List | ast.Tuple) -> Evaluate:
    items, count, where = spread_items(scope, node.elts), len(node.elts), scope.where(node)
    is_list = isinstance(node, ast.List)

    def evaluate(frame: Frame) -> Any:
        try:
            frame.budget.allocate(count)
            return items(frame) if is_list else tuple(items(frame))
        except FAILURES as error:
            raise located(error, where) from None

    return evaluate


@compiles(ast.Dict)
def _dict(scope: Scope, node: ast.Dict) -> Evaluate:
    entries = [
        (expression(scope, key) if key else None, expression(scope, value))
        for key, value in zip(node.keys, node.values, strict=True)
    ]
    where = scope.where(node)

    def evaluate(frame: Frame) -> Any:
        table: dict[Any, Any] = {}
        # CPython evaluates a run of pairs before it hashes any of their keys.
        pairs = []
        try:
            for key, value in entries:
                if key:
                    pairs.append((key(frame), value(frame)))
                else:
                    update(frame.budget, table, pairs)
                    update(frame.budget, table, expect_dict(value(frame)))
                    pairs.clear()
            return update(frame.budget, table, pairs)
        except FAILURES as error:
            raise located(error, where) from None

    return evaluate


@compiles(ast.JoinedStr, frames=2)
def _f_string(scope: Scope, node: ast.JoinedStr) -> Evaluate:
    parts, where = spread_items(scope, node.values), scope.where(node)

    def evaluate(frame: Frame) -> str:
        try:
            texts = parts(frame)
            frame.budget.allocate(sum(map(len, texts)))
        except FAILURES as error:
            raise located(error, where) from None
        return "".join(texts)

    return evaluate


@compiles(ast.FormattedValue)
def _field(scope: Scope, node: ast.FormattedValue) -> Evaluate:
    operand, convert = expression(scope, node.value), _CONVERSIONS.get(node.conversion)
    spec = expression(scope, node.format_spec) if node.format_spec else None
    where = scope.where(node.value)
    scope.steps += 2

    def evaluate(frame: Frame) -> str:
        try:
            value, layout = operand(frame), spec(frame) if spec else ""
            if convert:
                value = show(frame.budget, value, convert)
            return formatted(frame.budget, value, layout)
        except FAILURES as error:
            raise located(error, where) from None

    return evaluate
