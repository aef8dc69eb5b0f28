"""Where names live: worked out once when compiling, by CPython's rules."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from afford.errors import AffordError, Where
from afford.script.budget import Budget
from afford.script.builtin import BUILTINS
from afford.script.failures import ScriptError
from afford.script.parsing import Positions

Node = TypeVar("Node")
Compiled = TypeVar("Compiled")


class Frame:
    """The variables of one run of a script, one call or one comprehension."""

    __slots__ = ("budget", "globals", "names", "parent")

    def __init__(self, names: dict[str, Any], parent: Frame | None, budget: Budget) -> None:
        self.names = names
        self.parent = parent
        self.budget = budget
        self.globals: dict[str, Any] = parent.globals if parent else names


Evaluate = Callable[[Frame], Any]
Assign = Callable[[Frame, Any], None]


@dataclass
class Globals:
    """What a whole script does with its top-level names."""

    assigned: set[str] = field(default_factory=set)
    used: dict[str, tuple[Where, Scope]] = field(default_factory=dict)


class Scope:
    """The script, a function or a comprehension, while it is being compiled."""

    def __init__(self, positions: Positions, parent: Scope | None = None) -> None:
        self.positions = positions
        self.parent = parent
        self.globals: Globals = parent.globals if parent else Globals()
        self.locals: set[str] = set()
        self.declared_global: set[str] = set()
        self.in_loop = False
        self.steps = 0
        """Of the code compiled since `measure` began."""
        self.frames = 0
        """How many Python frames above the scope's start the code being compiled will run."""
        self.most_frames = 0

    def inner(self, parameters: Iterable[str], body: Iterable[ast.AST]) -> Scope:
        scope = Scope(self.positions, self)
        scope.locals.update(parameters)
        declared_nonlocal: set[str] = set()
        pending = list(body)
        while pending:
            match node := pending.pop():
                case ast.Name(ctx=ast.Store() | ast.Del()):
                    scope.locals.add(node.id)
                case ast.FunctionDef():
                    scope.locals.add(node.name)
                case ast.Global():
                    scope.declared_global.update(node.names)
                case ast.Nonlocal():
                    declared_nonlocal.update(node.names)
                case ast.Lambda() | ast.ListComp() | ast.DictComp() | ast.GeneratorExp():
                    pass
                case _:
                    pending += ast.iter_child_nodes(node)
        scope.locals -= scope.declared_global | declared_nonlocal
        return scope

    def where(self, node: ast.AST) -> Where:
        return self.positions.of(node)

    def refuse(self, message: str, node: ast.AST) -> AffordError:
        return AffordError(message, self.where(node))

    def measure(self, build: Callable[[Scope, Node], Compiled], node: Node) -> tuple[Compiled, int]:
        """Compiles code that is charged each time it runs, and gives its steps."""
        outer, self.steps = self.steps, 0
        compiled = build(self, node)
        steps, self.steps = self.steps, outer
        return compiled, steps

    def visible(self) -> set[str]:
        return self.locals | (self.parent.visible() if self.parent else self.globals.assigned)

    def reader(self, name: str, where: Where) -> Evaluate:
        hops = self._hops(name)
        if hops is None:
            self.globals.used.setdefault(name, (where, self))
        holder = _holder(hops)

        def read_global(frame: Frame) -> Any:
            if name in frame.globals:
                return frame.globals[name]
            if name in BUILTINS:
                return BUILTINS[name]
            raise _unbound(name, hops, where)

        def read(frame: Frame) -> Any:
            try:
                return (holder(frame) if hops else frame.names)[name]
            except KeyError:
                raise _unbound(name, hops, where) from None

        return read_global if hops is None else read

    def writer(self, name: str) -> Assign:
        hops = self._hops(name)
        if hops is None:
            self.globals.assigned.add(name)
        holder = _holder(hops)
        is_here = hops == 0 or self.parent is None

        def write(frame: Frame, value: Any) -> None:
            (frame.names if is_here else holder(frame))[name] = value

        return write

    def deleter(self, name: str, where: Where) -> Callable[[Frame], None]:
        hops = self._hops(name)
        if hops is None:
            self.globals.used.setdefault(name, (where, self))
        holder = _holder(hops)

        def delete(frame: Frame) -> None:
            if name not in holder(frame):
                raise _unbound(name, hops, where)
            del holder(frame)[name]

        return delete

    def _hops(self, name: str) -> int | None:
        """How many frames out the variable is, or None if it is global."""
        scope, hops = self, 0
        while scope.parent and name not in scope.declared_global:
            if name in scope.locals:
                return hops
            scope, hops = scope.parent, hops + 1
        return None


def _holder(hops: int | None) -> Callable[[Frame], dict[str, Any]]:
    if hops is None:
        return lambda frame: frame.globals

    def holder(frame: Any) -> Any:
        for _ in range(hops):
            frame = frame.parent
        return frame.names

    return holder


def _unbound(name: str, hops: int | None, where: Where) -> ScriptError:
    if hops == 0:
        return ScriptError(
            f"'{name}' has no value yet. It is local because it is assigned here: to use an "
            "outer variable, declare it 'global' or 'nonlocal'.",
            where,
            "UnboundLocalError",
        )
    return ScriptError(f"'{name}' has no value yet", where, "NameError")
