"""Answers a program's questions. Each text is read and compiled once, so asking again is quick."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from afford.body.questions import Answer, answer, answers_of
from afford.knowledge.runtime import UNIVERSE
from afford.logic.formula import Row
from afford.logic.rewrite import substitute
from afford.world.questions import bound, read_question
from afford.world.stage import Setting, Stage
from afford.world.traits import measured

_MOST_KEPT = 2000


class Asker:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._setting: Setting | None = None
        self._compiled: dict[Any, tuple[Callable[..., dict[Row, None]], Any]] = {}

    def query(self, text: str, bindings: Mapping[str, Any]) -> list[Answer]:
        stage, net = self._stage, self._stage.net
        key = (text, *bindings) if type(text) is str else None
        if self._setting is not stage.setting or len(self._compiled) > _MOST_KEPT:
            self._setting, self._compiled = stage.setting, {}
        compiled = self._compiled.get(key)
        if compiled is None:
            formula, given, wanted, has_measures = read_question(stage, text, tuple(bindings))
            if has_measures or key is None:
                return answer(*measured(stage, net, substitute(formula, bound(net, bindings))))
            compiled = net.reasoner.query(formula, given, wanted), answers_of(wanted)
            self._compiled[key] = compiled
        terms = bindings.values()
        for term in terms:
            if type(term) is not str or (term,) not in net[UNIVERSE].rows:
                terms = bound(net, bindings).values()
                break
        answers: list[Answer] = compiled[1](compiled[0](net, *terms))
        return answers

    def holds(self, text: str, bindings: Mapping[str, Any]) -> bool:
        stage, question = self._stage, read_question(self._stage, text, tuple(bindings))
        formula = substitute(question.formula, bound(stage.net, bindings))
        net, formula = measured(stage, stage.net, formula)
        return net.holds(formula)
