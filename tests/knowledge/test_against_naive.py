"""Queries, subscriptions and rollback under random changes, held against sets and loops."""

import itertools
import random

import pytest

import afford
from afford.knowledge.net import Net
from afford.knowledge.proofs import why
from afford.knowledge.reasoner import Reasoner
from afford.logic.formula import Atom
from afford.world.world import stage_of

CONCEPTS, ITEMS = ("k1", "k2", "k3", "k4"), ("x1", "x2")
NODES, FEATURES = (*CONCEPTS, *ITEMS), ("f1", "f2")
WORLD = """
relations:
  part_of: {transitive: true, acyclic: true, inverse: has_part}
  wired: {symmetric: true, transitive: true}
  married: {symmetric: true, exclusive: true}
  owns: {inherited: [is_a]}
value_types: {mass: number}
concepts: {k1: {}, k2: {}, k3: {}, k4: {}, f1: {}, f2: {}}
kinds:
  block: {semantic: {derived: {(both ?x): "(and (has_feature ?x f1) (has_feature ?x f2))"}}}
laws:
  light: {never: (> (mass x1) 8)}
  spread: {when: (and (married ?a ?b) (hot ?a)), effect: (hot ?b)}
items: {x1: {kind: block}, x2: {kind: block}}
"""


def closure(pairs):
    pairs = set(pairs)
    while more := {(a, d) for a, b in pairs for c, d in pairs if b == c} - pairs:
        pairs |= more
    return pairs


class Naive:
    """What was stated, and all else worked out from it afresh."""

    def __init__(self, stated=frozenset(), mass=None):
        self.stated, self.mass = stated, mass or {}

    def rows(self, name):
        return {fact[1:] for fact in self.stated if fact[0] == name}

    def parents(self, node):
        links = self.rows("inst_of") | self.rows("is_a")
        return sorted({parent for child, parent in links if child == node})

    def has(self, node, feature, seen=()):
        if ("hasnot_feature", node, feature) in self.stated or node in seen:
            return False
        above = (self.has(parent, feature, (*seen, node)) for parent in self.parents(node))
        return ("has_feature", node, feature) in self.stated or any(above)

    def mass_of(self, node):
        level = [node]
        for _ in NODES:
            if found := [self.mass[each] for each in sorted(level) if each in self.mass]:
                return found[0]
            level = {parent for each in level for parent in self.parents(each)}
        return None

    def tables(self):
        is_a, part_of = closure(self.rows("is_a")), closure(self.rows("part_of"))
        inst_of, owns = self.rows("inst_of"), self.rows("owns")
        features = {(n, f) for n in NODES for f in FEATURES if self.has(n, f)}
        return {
            "is_a": is_a,
            "inst_of": inst_of | {(x, c) for x, k in inst_of for b, c in is_a if b == k},
            "part_of": part_of,
            "has_part": {(b, a) for a, b in part_of},
            "wired": closure(self.rows("wired")),
            "married": self.rows("married"),
            "owns": owns | {(a, thing) for a, b in is_a for c, thing in owns if b == c},
            "has_feature": features,
            "both": {(n,) for n in NODES if all((n, f) in features for f in FEATURES)},
            "hot": self.rows("hot"),
            "mass": {(n, self.mass_of(n)) for n in NODES if self.mass_of(n) is not None},
        }

    def after(self, changes):
        """None if the change is refused."""
        adds, deletes, mass = set(), set(), dict(self.mass)
        for is_added, name, *row in changes:
            if name == "mass":
                mass[row[0]] = row[1]
                continue
            name, row = ("part_of", row[::-1]) if name == "has_part" else (name, row)
            ways = [row, row[::-1]] if name in ("wired", "married") else [row]
            (adds if is_added else deletes).update((name, *way) for way in ways)
        for name, *row in deletes - adds:
            if name == "has_feature" and self.has(*row):
                adds.add(("hasnot_feature", *row))
        for name, *row in list(adds):
            if name == "has_feature":
                deletes.add(("hasnot_feature", *row))
            if name == "married":
                deletes.update(("married", *r) for r in self.rows("married") if row[0] in r)
        new = Naive(frozenset(self.stated - deletes | adds), mass)
        new.stated |= {("hot", b) for a, b in new.rows("married") if ("hot", a) in new.stated}
        spouses = [a for a, _ in new.rows("married")]
        is_cyclic = any(a == b for a, b in closure(new.rows("part_of")))
        is_refused = is_cyclic or len(spouses) > len(set(spouses)) or (new.mass_of("x1") or 0) > 8
        return None if is_refused else new


def random_change(rng):
    name = rng.choice([*sorted(Naive().tables().keys() - {"both"}), "hasnot_feature"])
    choices = {
        "is_a": (CONCEPTS, CONCEPTS),
        "inst_of": (ITEMS, CONCEPTS),
        "has_feature": (NODES, FEATURES),
        "hasnot_feature": (NODES, FEATURES),
        "hot": (NODES,),
        "mass": (NODES, range(11)),
    }.get(name, (NODES, NODES))
    return (rng.random() < 0.55, name, *map(rng.choice, choices))


def as_effect(changes):
    def one(is_added, name, *row):
        fact = f"({name} {' '.join(map(str, row))})"
        return (
            f"(assign (mass {row[0]}) {row[1]})"
            if name == "mass"
            else fact
            if is_added
            else f"(not {fact})"
        )

    return f"(and {' '.join(itertools.starmap(one, changes))})"


# Each formula, with the same question put to the naive tables.
QUESTIONS = {
    "(is_a k1 ?b)": lambda t: {(b,) for a, b in t["is_a"] if a == "k1"},
    "(inst_of ?a k2)": lambda t: {(a,) for a, b in t["inst_of"] if b == "k2"},
    "(part_of ?a ?b)": lambda t: t["part_of"],
    "(has_part x1 ?b)": lambda t: {(b,) for a, b in t["has_part"] if a == "x1"},
    "(has_part ?a k1)": lambda t: {(a,) for a, b in t["has_part"] if b == "k1"},
    "(wired ?a ?a)": lambda t: {(a,) for a, b in t["wired"] if a == b},
    "(wired x1 k3)": lambda t: {() for row in t["wired"] if row == ("x1", "k3")},
    "(married ?a ?b)": lambda t: t["married"],
    "(owns ?a ?b)": lambda t: t["owns"],
    "(has_feature ?a f1)": lambda t: {(a,) for a, f in t["has_feature"] if f == "f1"},
    "(has_feature x2 ?f)": lambda t: {(f,) for a, f in t["has_feature"] if a == "x2"},
    "(both ?a)": lambda t: t["both"],
    "(mass x2)": lambda t: {(m,) for a, m in t["mass"] if a == "x2"},
    "(= (mass ?a) ?m)": lambda t: t["mass"],
    "(and (hot ?a) (part_of ?a ?b) (not (has_feature ?b f2)))": lambda t: {
        (a, b) for a, b in t["part_of"] if (a,) in t["hot"] and (b, "f2") not in t["has_feature"]
    },
    "(exists (?b) (and (wired ?a ?b) (> (mass ?b) 4)))": lambda t: {
        (a,) for a, b in t["wired"] if dict(t["mass"]).get(b, 0) > 4
    },
    "(and (block ?a) (forall (?b) (imply (has_part ?a ?b) (hot ?b))))": lambda t: {
        (x,) for x in ITEMS if all((b,) in t["hot"] for a, b in t["has_part"] if a == x)
    },
    "(or (hot ?a) (married ?a x1))": lambda t: (
        t["hot"] | {(a,) for a, b in t["married"] if b == "x1"}
    ),
}


def as_rows(answers):
    rows = [tuple(answer.values()) for answer in answers]
    assert len(rows) == len(set(rows))
    return set(rows)


@pytest.mark.parametrize("seed", range(12))
def test_queries_subscriptions_and_rollback_equal_the_naive_ones(build, seed):
    rng, world, naive, heard = random.Random(seed), build(WORLD), Naive(), []
    world.apply("(and (not (hot k1)) (not (owns k1 k1)))")
    subscriptions = {
        text: world.subscribe(text, lambda *told, t=text: heard.append((t, *map(as_rows, told))))
        for text in QUESTIONS
    }
    refusals, fork = 0, None
    for number in range(120):
        changes = [random_change(rng) for _ in range(rng.randint(1, 3))]
        following, digest, before = naive.after(changes), world.digest(), naive.tables()
        heard.clear()
        if following is None:
            with pytest.raises(afford.AffordError):
                world.apply(as_effect(changes))
            assert world.digest() == digest
            refusals += 1
        else:
            world.apply(as_effect(changes))
            naive = following
        now, expected = naive.tables(), []
        for text, ask in QUESTIONS.items():
            assert as_rows(world.query(text)) == ask(now), (text, as_effect(changes))
            assert subscriptions[text].answers == world.query(text)
            if ask(now) != ask(before):
                expected.append((text, ask(now) - ask(before), ask(before) - ask(now)))
        assert heard == expected
        fork = (world.fork(), now) if number == 60 else fork
    assert 0 < refusals < 80
    assert all(as_rows(fork[0].query(text)) == ask(fork[1]) for text, ask in QUESTIONS.items())


@pytest.mark.parametrize("seed", range(6))
def test_the_rules_that_planners_read_give_what_the_views_do_and_each_fact_has_a_proof(build, seed):
    rng, world, naive = random.Random(seed), build(WORLD), Naive()
    for _ in range(60):
        if following := naive.after(changes := [random_change(rng)]):
            world.apply(as_effect(changes))
            naive = following
    net = stage_of(world).net
    by_rules = Net(Reasoner(net.reasoner.rules.values()))
    by_rules.update(net.stored())

    def leaves(reasons):
        for reason in reasons:
            yield from leaves(reason.because) if reason.because else [reason]

    for name in net.reasoner.views.keys() & net.reasoner.rules.keys():
        assert set(net[name].rows) == set(by_rules[name].rows), name
        for row in net[name].rows:
            for leaf in leaves(why(net, Atom(name, row), {})):
                stated = tuple(leaf.fact[1:-1].split())
                assert leaf.how == "is stated"
                assert stated in naive.stated or not {*stated} <= {*NODES, *FEATURES, stated[0]}
