"""Lets a program hear when the answers to a formula change."""

from __future__ import annotations

from collections.abc import Callable

from afford.body.questions import Answer, answers_of
from afford.errors import AffordError
from afford.world.changes import watchers_of
from afford.world.questions import read_question
from afford.world.stage import Stage

Subscriber = Callable[[list[Answer], list[Answer]], object]


class Subscription:
    """What `World.subscribe` gives."""

    __slots__ = ("_watch", "_watchers", "_worded")

    def __init__(self, stage: Stage, formula: str, subscriber: Subscriber) -> None:
        if not callable(subscriber):
            raise AffordError(f"a subscriber is a function (added, removed), not {subscriber!r}")
        question = read_question(stage, formula)
        if question.has_measures:
            raise AffordError(
                f"a measure can be queried, but not subscribed to: {question.formula}"
            )
        worded = self._worded = answers_of(question.wanted)
        self._watchers = watchers_of(stage)
        self._watch = self._watchers.add(
            question.formula, lambda added, removed: subscriber(worded(added), worded(removed))
        )

    @property
    def answers(self) -> list[Answer]:
        """As `World.query` would give them."""
        return self._worded(self._watch.answers.rows)

    def cancel(self) -> None:
        self._watchers.remove(self._watch)
