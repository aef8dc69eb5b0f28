"""Compiles statements to closures that take a frame and say how control leaves them."""

from __future__ import annotations

import ast
from collections.abc import Callable
from enum import Enum
from typing import Any

from afford.script import comprehensions  # noqa: F401 (registers its compilers)
from afford.script.arithmetic import IN_PLACE
from afford.script.calls import function_maker
from afford.script.containers import get_item, set_item
from afford.script.expressions import expression, optional, subscript_index
from afford.script.failures import FAILURES, ScriptError, located, shortened
from afford.script.functions import Parameters
from afford.script.host import plain
from afford.script.scopes import Frame, Scope
from afford.script.subset import next_branch
from afford.script.targets import deletions, target
from afford.script.text import show


class Jump(Enum):
    BREAK = "break"
    CONTINUE = "continue"


Exit = Jump | tuple[Any] | None
"""A jump, a returned value in a tuple, or None to go on to the next statement."""
Execute = Callable[[Frame], Exit]


def block(scope: Scope, nodes: list[ast.stmt]) -> Execute:
    scope.frames += 2
    statements = [(*scope.measure(_statement, node), scope.where(node)) for node in nodes]
    scope.frames -= 2

    def execute(frame: Frame) -> Exit:
        for statement, steps, where in statements:
            try:
                frame.budget.spend(steps or 1)
                leaving = statement(frame)
            except FAILURES as error:
                raise located(error, where) from None
            if leaving is not None:
                return leaving
        return None

    return execute


def returned(leaving: Exit) -> Any:
    return leaving[0] if isinstance(leaving, tuple) else None


def _statement(scope: Scope, node: ast.stmt) -> Execute:
    if type(node) not in _COMPILERS:
        raise scope.refuse("scripts have no such statement", node)
    return _COMPILERS[type(node)](scope, node)


def _nothing(scope: Scope, node: ast.stmt) -> Execute:
    return lambda _: None


def _evaluation(scope: Scope, node: ast.Expr) -> Execute:
    value = expression(scope, node.value)

    def execute(frame: Frame) -> None:
        value(frame)

    return execute


def _assignment(scope: Scope, node: ast.Assign) -> Execute:
    targets = [target(scope, each) for each in node.targets]
    evaluate = expression(scope, node.value)

    def execute(frame: Frame) -> None:
        value = evaluate(frame)
        for assign in targets:
            assign(frame, value)

    return execute


def _augmented(scope: Scope, node: ast.AugAssign) -> Execute:
    operate, operand = IN_PLACE[type(node.op)], expression(scope, node.value)
    if not isinstance(node.target, ast.Subscript):
        read, write = expression(scope, node.target), target(scope, node.target)
        return lambda frame: write(frame, operate(frame.budget, read(frame), operand(frame)))
    holder, place = expression(scope, node.target.value), subscript_index(scope, node.target.slice)
    scope.steps += 3

    def execute(frame: Frame) -> None:
        budget, container, index = frame.budget, holder(frame), place(frame)
        value = operate(budget, get_item(budget, container, index), operand(frame))
        set_item(budget, container, index, value)

    return execute


def _deletion(scope: Scope, node: ast.Delete) -> Execute:
    parts = deletions(scope, node.targets)

    def execute(frame: Frame) -> None:
        for delete in parts:
            delete(frame)

    return execute


def _assertion(scope: Scope, node: ast.Assert) -> Execute:
    test, where = expression(scope, node.test), scope.where(node)
    reason = expression(scope, node.msg) if node.msg else lambda _: "the assertion does not hold"

    def execute(frame: Frame) -> None:
        if not test(frame):
            message = shortened(show(frame.budget, reason(frame)))
            raise ScriptError(message, where, "AssertionError")

    return execute


def _if(scope: Scope, node: ast.If) -> Execute:
    branches = []
    branch: ast.If | None = node
    while branch:
        branches.append((*scope.measure(expression, branch.test), block(scope, branch.body)))
        node, branch = branch, next_branch(branch)
    otherwise = block(scope, node.orelse)

    def execute(frame: Frame) -> Exit:
        for test, steps, body in branches:
            frame.budget.spend(steps)
            if test(frame):
                return body(frame)
        return otherwise(frame)

    return execute


def _loop_blocks(scope: Scope, node: ast.While | ast.For) -> tuple[Execute, Execute]:
    outer, scope.in_loop = scope.in_loop, True
    body = block(scope, node.body)
    scope.in_loop = outer
    return body, block(scope, node.orelse)


def _while(scope: Scope, node: ast.While) -> Execute:
    test, steps = scope.measure(expression, node.test)
    scope.steps += steps
    body, otherwise = _loop_blocks(scope, node)

    def execute(frame: Frame) -> Exit:
        while test(frame):
            leaving = body(frame)
            if leaving is not None and leaving is not Jump.CONTINUE:
                return None if leaving is Jump.BREAK else leaving
            frame.budget.spend(steps)
        return otherwise(frame)

    return execute


def _for(scope: Scope, node: ast.For) -> Execute:
    assign, steps = scope.measure(target, node.target)
    items = expression(scope, node.iter)
    body, otherwise = _loop_blocks(scope, node)

    def execute(frame: Frame) -> Exit:
        for item in items(frame):
            frame.budget.spend(steps)
            assign(frame, item)
            leaving = body(frame)
            if leaving is not None and leaving is not Jump.CONTINUE:
                return None if leaving is Jump.BREAK else leaving
        return otherwise(frame)

    return execute


def _jump(scope: Scope, node: ast.Break | ast.Continue) -> Execute:
    jump = Jump.BREAK if isinstance(node, ast.Break) else Jump.CONTINUE
    if not scope.in_loop:
        raise scope.refuse(f"'{jump.value}' belongs in a loop. To stop early, use 'return'.", node)
    return lambda _: jump


def _return(scope: Scope, node: ast.Return) -> Execute:
    value = optional(scope, node.value)
    if scope.parent is None:  # this value goes to the host
        return lambda frame: (plain(frame.budget, value(frame)),)
    return lambda frame: (value(frame),)


def _definition(scope: Scope, node: ast.FunctionDef) -> Execute:
    parameters = Parameters(node.name, node.args)
    body = block(scope.inner(parameters.names, node.body), node.body)
    make = function_maker(scope, parameters, lambda frame: returned(body(frame)), steps=0)
    write = scope.writer(node.name)
    return lambda frame: write(frame, make(frame))


_COMPILERS: dict[type[ast.stmt], Callable[[Scope, Any], Execute]] = {
    ast.Assert: _assertion,
    ast.Assign: _assignment,
    ast.AugAssign: _augmented,
    ast.Break: _jump,
    ast.Continue: _jump,
    ast.Delete: _deletion,
    ast.Expr: _evaluation,
    ast.For: _for,
    ast.FunctionDef: _definition,
    ast.Global: _nothing,
    ast.If: _if,
    ast.Nonlocal: _nothing,
    ast.Pass: _nothing,
    ast.Return: _return,
    ast.While: _while,
}
