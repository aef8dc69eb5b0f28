"""Compiles calls, and the making of functions."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any

from afford.script.containers import expect_dict
from afford.script.costs import weigh
from afford.script.displays import spread_items
from afford.script.expressions import compiles, expression
from afford.script.failures import FAILURES, located
from afford.script.functions import Closure, Parameters
from afford.script.methods import find_method
from afford.script.scopes import Evaluate, Frame, Scope
from afford.script.values import expect_function, type_name


@compiles(ast.Call, frames=2)
def _call(scope: Scope, node: ast.Call) -> Evaluate:
    if isinstance(node.func, ast.Attribute):
        subject, method = expression(scope, node.func.value), node.func.attr
    else:
        subject, method = expression(scope, node.func), None
    positional = spread_items(scope, node.args)
    named = _keywords(scope, node.keywords) if node.keywords else None
    where, frames = scope.where(node), scope.frames
    scope.steps += 2

    def evaluate(frame: Frame) -> Any:
        budget = frame.budget
        try:
            callee = subject(frame)
            if method:
                callee, arguments = find_method(callee, method), [callee, *positional(frame)]
            else:
                arguments = positional(frame)
            keywords = named(frame) if named else {}
            budget.enter(0, frames)
            try:
                return expect_function(callee).call(budget, arguments, keywords)
            finally:
                budget.leave(0, frames)
        except FAILURES as error:
            raise located(error, where) from None

    return evaluate


def _keywords(scope: Scope, nodes: list[ast.keyword]) -> Callable[[Frame], dict[str, Any]]:
    seen = set()
    for node in nodes:
        if node.arg and node.arg in seen:
            raise scope.refuse(f"the keyword '{node.arg}' is given twice", node)
        seen.add(node.arg)
    parts = [(node.arg, expression(scope, node.value)) for node in nodes]

    def evaluate(frame: Frame) -> dict[str, Any]:
        keywords = {}
        for spelled, part in parts:
            if spelled:
                more = {spelled: part(frame)}
            else:
                more = expect_dict(part(frame))
                weigh(frame.budget, list(more))
            for name, value in more.items():
                if type(name) is not str:
                    raise TypeError(f"keywords are text, not {type_name(name)}")
                if name in keywords:
                    raise TypeError(f"the keyword '{name}' is given twice")
                keywords[name] = value
        return keywords

    return evaluate


def function_maker(scope: Scope, parameters: Parameters, body: Evaluate, steps: int) -> Evaluate:
    """`steps` is what each call costs beyond what the body charges for itself."""
    defaults = [(name, expression(scope, node)) for name, node in parameters.defaults.items()]
    scope.steps += 2

    def make(frame: Frame) -> Closure:
        values = {name: default(frame) for name, default in defaults}
        return Closure(parameters, values, body, steps, frame)

    return make


@compiles(ast.Lambda, frames=2)
def _lambda(scope: Scope, node: ast.Lambda) -> Evaluate:
    parameters = Parameters("lambda", node.args)
    body, steps = scope.inner(parameters.names, []).measure(expression, node.body)
    return function_maker(scope, parameters, body, steps)
