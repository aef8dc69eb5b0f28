"""Compiles what is assigned to or deleted."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any

from afford.script.containers import delete_item, set_item, unpack
from afford.script.expressions import expression, subscript_index
from afford.script.failures import FAILURES, located
from afford.script.scopes import Assign, Frame, Scope


def target(scope: Scope, node: ast.expr) -> Assign:
    scope.steps += 1
    match node:
        case ast.Name():
            return scope.writer(node.id)
        case ast.Subscript():
            return _item_target(scope, node)
        case ast.Tuple() | ast.List():
            return _unpacking(scope, node)
    raise scope.refuse("a starred name needs others beside it, as in: first, *rest = items", node)


def _item_target(scope: Scope, node: ast.Subscript) -> Assign:
    container, index = expression(scope, node.value), subscript_index(scope, node.slice)
    where = scope.where(node)

    def assign(frame: Frame, value: Any) -> None:
        try:
            set_item(frame.budget, container(frame), index(frame), value)
        except FAILURES as error:
            raise located(error, where) from None

    return assign


def _unpacking(scope: Scope, node: ast.Tuple | ast.List) -> Assign:
    stars = [place for place, part in enumerate(node.elts) if isinstance(part, ast.Starred)]
    if len(stars) > 1:
        raise scope.refuse("only one name can have a '*' and take the rest", node.elts[stars[1]])
    star, where = stars[0] if stars else None, scope.where(node)
    parts = [
        target(scope, part.value if isinstance(part, ast.Starred) else part) for part in node.elts
    ]

    def assign(frame: Frame, value: Any) -> None:
        try:
            items = unpack(frame.budget, value, len(parts), star)
        except FAILURES as error:
            raise located(error, where) from None
        for part, item in zip(parts, items, strict=True):
            part(frame, item)

    return assign


def deletions(scope: Scope, nodes: list[ast.expr]) -> list[Callable[[Frame], None]]:
    found = []
    for node in nodes:
        scope.steps += 1
        match node:
            case ast.Name():
                found.append(scope.deleter(node.id, scope.where(node)))
            case ast.Subscript():
                found.append(_item_deletion(scope, node))
            case ast.Tuple() | ast.List():
                found += deletions(scope, node.elts)
    return found


def _item_deletion(scope: Scope, node: ast.Subscript) -> Callable[[Frame], None]:
    container, index = expression(scope, node.value), subscript_index(scope, node.slice)
    return lambda frame: delete_item(frame.budget, container(frame), index(frame))
