"""The few names that mean something to the engine, in worlds made of kinds."""

from __future__ import annotations

from afford.errors import Source
from afford.logic.formula import Rule, Var, type_key
from afford.logic.operators import read_rule
from afford.logic.reader import Dialect, Reader
from afford.logic.sexpr import expect_group, read_all

SELF, AGENT_VAR = Var("?self"), Var("?agent")

AT, ON, IN, HOLDING = "at", "on", "in", "holding"
PLACEMENTS = (AT, ON, IN, HOLDING)
CLOSED, LEADS_TO = "closed", "leads_to"
CONNECTED, WITHIN_REACH, RESTS_ON, SHUT_IN = "connected", "within_reach", "rests_on", "shut_in"

AGENT, OBJECT, PLACE = "agent", "object", "place"
ANY_ITEM = type_key("item")
FLOOR = "floor"

PREDICATES = {AT: 2, ON: 2, IN: 2, HOLDING: 2, CLOSED: 1}
KINDS = (AGENT, OBJECT, PLACE)
TRAITS = {
    "item": 2,
    "location": 4,
    "orientation": 5,
    "size": 4,
    "accesspoint": 2,
    "function": 4,
    "functionargs": None,
}
"""Each trait's number of arguments; None where it varies."""

_RULES = """
(:derived (connected ?a ?b)
  (exists (?door) (and (leads_to ?door ?a) (leads_to ?door ?b)
                       (not (= ?a ?b)) (not (closed ?door)))))

(:derived (rests_on ?x ?y)
  (or (= ?x ?y)
      (exists (?z) (and (or (on ?x ?z) (in ?x ?z) (holding ?z ?x)) (rests_on ?z ?y)))))

(:derived (shut_in ?x)
  (or (exists (?z) (and (in ?x ?z) (closed ?z)))
      (exists (?z) (and (or (on ?x ?z) (in ?x ?z) (holding ?z ?x)) (shut_in ?z)))))

(:derived (within_reach ?body ?x)
  (or (= ?body ?x)
      (and (exists (?p) (and (at ?body ?p) (or (at ?x ?p) (leads_to ?x ?p) (= ?x ?p))))
           (not (shut_in ?x)))))
"""


def _read_rules() -> tuple[Rule, ...]:
    reader = Reader(Dialect())
    nodes = read_all(Source("<built in>", _RULES))
    rules = [read_rule(expect_group(node, "a rule"), reader) for node in nodes]
    return tuple(Rule(r.predicate, r.params, r.body, r.predicate != CONNECTED) for r in rules)


RULES = _read_rules()
