"""The starting state of a PDDL problem, as a net."""

from __future__ import annotations

from afford.knowledge.net import Net
from afford.knowledge.reasoner import Reasoner
from afford.knowledge.runtime import UNIVERSE
from afford.logic.formula import type_key, value_key
from afford.logic.pddl import Problem


def starting_net(problem: Problem) -> Net:
    declared = problem.declarations
    net = Net(Reasoner())
    for name, types in declared.objects.items():
        net.put(UNIVERSE, (name,))
        for ancestor in declared.ancestors(*types):
            net.put(type_key(ancestor), (name,))
    for fact in problem.facts:
        net.put(fact.predicate, fact.args)
    for target, value in problem.values.items():
        net.put(value_key(target.name), target.args, value)
    sizes = dict.fromkeys(declared.predicates.keys() - {r.predicate for r in problem.rules}, 0)
    sizes.update((key, len(table.rows)) for key, table in net.stored())
    net.use_reasoner(Reasoner(problem.rules, sizes))
    return net
