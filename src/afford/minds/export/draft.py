"""A world as one planning task for all its bodies, and what each action stands for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from afford.body.manual import Manual, formal
from afford.knowledge.net import Net
from afford.logic.formula import TRUE, Action, Atom, Compare, Formula, Not, Param, Rule, Term, Var
from afford.logic.formula import type_key as internal
from afford.logic.rewrite import conjoin, conjuncts, disjoin, for_some, substitute
from afford.logic.triggers import Trigger
from afford.minds.events import Event, Pending
from afford.minds.operators import Operators
from afford.minds.spares import GONE, made_by
from afford.minds.spares import with_new_items_as_params as with_new_items
from afford.model.builtins import AGENT, AGENT_VAR, SELF
from afford.planning.task import Task

_REACTING = Atom(internal(" reacting"), ())


class Survey(NamedTuple):
    """All of a world that a plan can depend on."""

    name: str
    net: Net
    manuals: Sequence[Manual]
    goal: Formula
    is_pending: Pending


class Meaning(NamedTuple):
    """An action is a `function` that ?agent calls, a `timer` to wait for, or else bookkeeping.

    `terms` are the item and the arguments. `made` has the variable and kind of each new item.
    """

    variables: tuple[Var, ...]
    terms: tuple[Term, ...] = ()
    function: str | None = None
    timer: Trigger | None = None
    made: tuple[tuple[Term, str], ...] = ()
    about: str = ""


class Draft(NamedTuple):
    """`labels` has better names for some of the predicates that only search uses."""

    task: Task
    meanings: Mapping[str, Meaning]
    labels: Mapping[str, str]


def draft_of(survey: Survey) -> Draft:
    manuals = _with_products(survey.manuals)
    theory = survey.net.reasoner.theory
    operators = Operators(manuals, AGENT_VAR, True, theory)
    task = operators.task(survey.net, survey.goal, (), survey.is_pending)
    searched = {action.name: action for action in task.actions}
    is_lawful = operators.task(survey.net, TRUE, (), survey.is_pending).goal

    laws = [law.name for law in theory.laws if law.effect]
    labels = {internal(f" pending {n}"): f"law-{name}-is-due" for n, name in enumerate(laws)}
    asked: list[tuple[Action, Meaning]] = []
    prompt: list[tuple[Action, Meaning]] = []
    for name, action in operators.actions.items():
        if name not in operators.events:
            asked.append(_call(searched[name], made_by(action), manuals))
    for name, event in operators.events.items():
        labels[event.spent.predicate] = f"{event.trigger.name}-has-fired"
        (asked if event.takes_time else prompt).append(_firing(event, searched[name]))
        prompt += _upkeep(event, searched[name], is_lawful, GONE in task.net)

    # The world reacts before anyone can act again, so a plan may not put that off.
    due = disjoin(for_some(action.params, action.precondition) for action, _ in prompt)
    calm = Not(_REACTING) if prompt else TRUE
    every = [(replace(a, precondition=conjoin([a.precondition, calm])), m) for a, m in asked]
    every += prompt
    for number, name in enumerate(laws):
        every.append((replace(searched[f" law {number}"], name=f"law-{name}"), Meaning(())))
    named = dict(_told_apart(every, manuals))
    task = replace(
        task,
        actions=tuple(replace(action, name=name) for name, (action, _) in named.items()),
        rules=(*task.rules, Rule(_REACTING.predicate, (), due)),
        goal=conjoin([task.goal, calm]),
    )
    return Draft(task, {name: meaning for name, (_, meaning) in named.items()}, labels)


def _with_products(manuals: Sequence[Manual]) -> list[Manual]:
    every = (each for manual in manuals for each in (manual, *formal(manual).products))
    return list({formal(manual).key: manual for manual in every}.values())


def _call(
    action: Action, made: Sequence[tuple[Term, str]], manuals: Sequence[Manual]
) -> tuple[Action, Meaning]:
    """With the caller first, and one variable for those that must be equal."""
    function = action.name.rpartition(" ")[0]
    owner = next(m for m in manuals if formal(m).key in action.params[0].types)
    terms = action.variables[: len(action.params) - len({var for var, _ in made})]
    params = [Param(AGENT_VAR, (AGENT,)), *action.params]
    order = [param.var for param in params]
    same: dict[Var, Term] = {}
    for part in conjuncts(action.precondition):
        if isinstance(part, Compare) and part.op == "=":
            pair = [var for var in order if var in (part.left, part.right)]
            if len(pair) == 2 and not {*pair} & {*same, *same.values()}:
                same[pair[1]] = pair[0]
    types = (disjoin(Atom(k, (var,)) for k in keys) for var, keys in params if var in same and keys)
    precondition = substitute(conjoin([*types, action.precondition]), same)
    kept = tuple(param for param in params if param.var not in same)
    merged = Action(function, kept, precondition, substitute(action.effect, same))
    called = tuple(same.get(var, var) for var in terms)
    about = owner.functions[function].about
    return merged, Meaning(merged.variables, called, function, None, tuple(made), about)


def _firing(event: Event, searched: Action) -> tuple[Action, Meaning]:
    trigger, made = event.trigger, tuple(made_by(with_new_items(event.action)))
    timer = trigger if event.takes_time else None
    name = f"{'wait-for' if timer else 'trigger'}-{trigger.name}"
    about = f"Takes up to {trigger.seconds:g} s." if timer else ""
    return replace(searched, name=name), Meaning(
        searched.variables, (SELF,), None, timer, made, about
    )


def _upkeep(
    event: Event, searched: Action, is_lawful: Formula, has_spares: bool
) -> Iterator[tuple[Action, Meaning]]:
    """A trigger is ready again once its condition is false, and is spent even if it is refused."""
    name, params, nothing = event.trigger.name, event.action.params, Meaning(event.action.variables)
    if event.trigger.timing != "every" and event.trigger.when != TRUE:
        rearming = event.rearming
        ready = conjoin([rearming.precondition, is_lawful])
        yield replace(rearming, name=f"rearm-{name}", precondition=ready), nothing
    if not event.takes_time:
        living = [Not(Atom(GONE, (param.var,))) for param in params if has_spares]
        possible = for_some(searched.params[len(params) :], searched.precondition)
        refused = conjoin([event.occasion, Not(event.spent), *living, is_lawful, Not(possible)])
        yield Action(f"skip-{name}", params, refused, event.spent), nothing


def _told_apart(
    every: Sequence[tuple[Action, Meaning]], manuals: Sequence[Manual]
) -> Iterator[tuple[str, tuple[Action, Meaning]]]:
    """Actions of one name get that of a kind that has them, and then a number."""
    kinds = {formal(manual).key: manual.kind for manual in manuals}
    uses, given = Counter(action.name for action, _ in every), Counter[str]()
    for action, meaning in every:
        owners = [kinds[key] for param in action.params for key in param.types if key in kinds]
        name = f"{action.name}-{owners[0]}" if owners and uses[action.name] > 1 else action.name
        given[name] += 1
        yield (name if given[name] == 1 else f"{name} {given[name]}"), (action, meaning)
