"""Compiles an expression to a closure that takes a frame.

Modules register the nodes that they compile, so that nodes can hold each other without the
modules importing each other.
"""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any, TypeVar

from afford.script.arithmetic import BINARY, UNARY, charge_number
from afford.script.comparing import COMPARISONS
from afford.script.containers import get_item
from afford.script.failures import FAILURES, located
from afford.script.scopes import Evaluate, Frame, Scope

Compiler = TypeVar("Compiler", bound=Callable[[Scope, Any], Evaluate])

_COMPILERS: dict[type[ast.expr], tuple[Callable[[Scope, Any], Evaluate], int]] = {}
_MISPLACED: dict[type[ast.expr], str] = {
    ast.Starred: "'*' unpacks only inside a list, a tuple or a call",
    ast.Slice: "a slice stands alone in its brackets, as in items[1:3]",
}


def compiles(*kinds: type[ast.expr], frames: int = 1) -> Callable[[Compiler], Compiler]:
    """`frames` is how many Python frames the closure puts under those of its operands."""

    def register(compiler: Compiler) -> Compiler:
        _COMPILERS.update(dict.fromkeys(kinds, (compiler, frames)))
        return compiler

    return register


def expression(scope: Scope, node: ast.expr) -> Evaluate:
    if type(node) not in _COMPILERS:
        raise scope.refuse(_MISPLACED.get(type(node), "scripts have no such expression"), node)
    compiler, frames = _COMPILERS[type(node)]
    scope.steps += 1
    scope.frames += frames
    scope.most_frames = max(scope.most_frames, scope.frames)
    evaluate = compiler(scope, node)
    scope.frames -= frames
    return evaluate


def optional(scope: Scope, node: ast.expr | None) -> Evaluate:
    return expression(scope, node) if node else lambda _: None


def subscript_index(scope: Scope, node: ast.expr) -> Evaluate:
    if not isinstance(node, ast.Slice):
        return expression(scope, node)
    scope.steps += 2
    lower, upper, step = (optional(scope, part) for part in (node.lower, node.upper, node.step))
    return lambda frame: slice(lower(frame), upper(frame), step(frame))


@compiles(ast.Constant)
def _constant(scope: Scope, node: ast.Constant) -> Evaluate:
    value = node.value
    return lambda _: value


@compiles(ast.Name)
def _name(scope: Scope, node: ast.Name) -> Evaluate:
    return scope.reader(node.id, scope.where(node))


def _operation(
    operate: Callable[..., Any], left: Evaluate, right: Evaluate, scope: Scope, node: ast.expr
) -> Evaluate:
    where = scope.where(node)

    def evaluate(frame: Frame) -> Any:
        try:
            return operate(frame.budget, left(frame), right(frame))
        except FAILURES as error:
            raise located(error, where) from None

    return evaluate


@compiles(ast.BinOp)
def _binary(scope: Scope, node: ast.BinOp) -> Evaluate:
    left, right = expression(scope, node.left), expression(scope, node.right)
    return _operation(BINARY[type(node.op)], left, right, scope, node)


@compiles(ast.Subscript)
def _subscript(scope: Scope, node: ast.Subscript) -> Evaluate:
    container, index = expression(scope, node.value), subscript_index(scope, node.slice)
    return _operation(get_item, container, index, scope, node)


@compiles(ast.UnaryOp)
def _unary(scope: Scope, node: ast.UnaryOp) -> Evaluate:
    operate, operand = UNARY[type(node.op)], expression(scope, node.operand)
    where = scope.where(node)

    def evaluate(frame: Frame) -> Any:
        try:
            return charge_number(frame.budget, operate(operand(frame)))
        except FAILURES as error:
            raise located(error, where) from None

    return evaluate


@compiles(ast.BoolOp)
def _boolean(scope: Scope, node: ast.BoolOp) -> Evaluate:
    *operands, last = (expression(scope, value) for value in node.values)
    decisive = isinstance(node.op, ast.Or)

    def evaluate(frame: Frame) -> Any:
        for operand in operands:
            value = operand(frame)
            if bool(value) is decisive:
                return value
        return last(frame)

    return evaluate


@compiles(ast.IfExp)
def _conditional(scope: Scope, node: ast.IfExp) -> Evaluate:
    chosen, test, other = (expression(scope, part) for part in (node.body, node.test, node.orelse))
    return lambda frame: chosen(frame) if test(frame) else other(frame)


@compiles(ast.Compare)
def _comparison(scope: Scope, node: ast.Compare) -> Evaluate:
    first = expression(scope, node.left)
    links = [
        (COMPARISONS[type(operator)], expression(scope, operand))
        for operator, operand in zip(node.ops, node.comparators, strict=True)
    ]
    where = scope.where(node)

    def evaluate(frame: Frame) -> bool:
        try:
            left = first(frame)
            for compare, operand in links:
                right = operand(frame)
                if not compare(frame.budget, left, right):
                    return False
                left = right
        except FAILURES as error:
            raise located(error, where) from None
        return True

    return evaluate
