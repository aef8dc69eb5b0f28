"""Compiles list and dict comprehensions and generator expressions."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from afford.script.containers import set_item
from afford.script.expressions import compiles, expression
from afford.script.failures import FAILURES, located
from afford.script.scopes import Assign, Evaluate, Frame, Scope
from afford.script.targets import target
from afford.script.values import Lazy

_OWN_FRAMES = 4


class _Loop(NamedTuple):
    assign: Assign
    conditions: list[Evaluate]
    then: Evaluate
    """The next loop's items or, in the last loop, the result."""
    steps: int


def _results(loops: list[_Loop], first: Iterator[Any], frame: Frame) -> Iterator[Any]:
    """Keeps the open loops in a list, so that their number does not deepen Python's stack."""
    open_loops = [first]
    while open_loops:
        assign, conditions, then, steps = loops[len(open_loops) - 1]
        for item in open_loops[-1]:
            frame.budget.spend(steps)
            assign(frame, item)
            for condition in conditions:
                if not condition(frame):
                    break
            else:
                if len(open_loops) < len(loops):
                    open_loops.append(iter(then(frame)))
                    break
                yield then(frame)
        else:
            open_loops.pop()


def _producer(
    scope: Scope, clauses: list[ast.comprehension], result: ast.expr
) -> Callable[[Frame], Iterator[Any]]:
    # Only the outermost items are evaluated at once, and in the enclosing scope.
    outermost = expression(scope, clauses[0].iter)
    scope.steps += 3
    inner = scope.inner([], [clause.target for clause in clauses])
    inner.frames = scope.frames
    loops = []
    for clause, following in zip(clauses, [*(c.iter for c in clauses[1:]), result], strict=True):
        inner.steps = 0
        assign = target(inner, clause.target)
        conditions = [expression(inner, condition) for condition in clause.ifs]
        then = expression(inner, following)
        loops.append(_Loop(assign, conditions, then, inner.steps))
    scope.most_frames = max(scope.most_frames, inner.most_frames)
    return lambda frame: _results(loops, iter(outermost(frame)), Frame({}, frame, frame.budget))


@compiles(ast.ListComp, frames=2)
def _list(scope: Scope, node: ast.ListComp) -> Evaluate:
    produce, where = _producer(scope, node.generators, node.elt), scope.where(node)

    def evaluate(frame: Frame) -> list[Any]:
        items = []
        try:
            for item in produce(frame):
                frame.budget.allocate(1)
                items.append(item)
        except FAILURES as error:
            raise located(error, where) from None
        return items

    return evaluate


@compiles(ast.DictComp, frames=2)
def _dict(scope: Scope, node: ast.DictComp) -> Evaluate:
    pair = ast.copy_location(ast.Tuple([node.key, node.value], ast.Load()), node)
    produce, where = _producer(scope, node.generators, pair), scope.where(node)

    def evaluate(frame: Frame) -> dict[Any, Any]:
        table: dict[Any, Any] = {}
        try:
            for key, value in produce(frame):
                set_item(frame.budget, table, key, value)
        except FAILURES as error:
            raise located(error, where) from None
        return table

    return evaluate


@compiles(ast.GeneratorExp)
def _generator(scope: Scope, node: ast.GeneratorExp) -> Evaluate:
    # It runs on top of whatever takes its items, so its frames are counted from nothing.
    around = scope.frames, scope.most_frames
    scope.frames = scope.most_frames = 0
    produce, where = _producer(scope, node.generators, node.elt), scope.where(node)
    frames = scope.most_frames + _OWN_FRAMES
    scope.frames, scope.most_frames = around

    def evaluate(frame: Frame) -> Lazy:
        try:
            return Lazy(frame.budget, produce(frame), cells=0, frames=frames)
        except FAILURES as error:
            raise located(error, where) from None

    return evaluate
