import random

import pytest

from afford.errors import AffordError, Source
from afford.knowledge.net import Net
from afford.knowledge.reasoner import Reasoner
from afford.knowledge.runtime import Fault
from afford.knowledge.unmet import unmet
from afford.logic.formula import Param, Var
from afford.logic.operators import read_rule
from afford.logic.reader import Dialect, Reader, read_condition
from afford.logic.sexpr import read_one

import naive

X, Y = Var("?x"), Var("?y")


def rule(text):
    return read_rule(read_one(Source("rule", text)), Reader(Dialect()))


def run(net, text):
    effect = Reader(Dialect()).effect(read_one(Source("effect", text)), ())
    net.apply(net.reasoner.effect(effect)(net))


def test_compiled_queries_agree_with_a_naive_evaluator():
    rng = random.Random(1)
    for _ in range(1500):
        state, formula = naive.random_state(rng), naive.random_condition(rng, [X, Y], 3)
        net = naive.net_of(state)
        every = list(naive.bindings([Param(X), Param(Y)]))
        wanted = {(env[X], env[Y]) for env in every if naive.holds(formula, state, env)}
        assert set(net.reasoner.query(formula, (), (X, Y))(net)) == wanted, formula
        assert net.holds(formula) == bool(wanted), formula
        assert net.holds(formula, {X: "a", Y: "c"}) == (("a", "c") in wanted), formula


def test_compiled_effects_agree_with_a_naive_evaluator():
    rng = random.Random(2)
    for _ in range(800):
        state, effect = naive.random_state(rng), naive.random_effect(rng, [X], 4)
        net = naive.net_of(state)
        net.apply(net.reasoner.effect(effect, (X,))(net, "b"))
        assert naive.facts_of(net) == naive.after(effect, state, {X: "b"})[0], effect


def test_unmet_names_only_false_conditions_and_some_whenever_the_whole_is_false():
    rng = random.Random(3)
    for _ in range(600):
        state, formula = naive.random_state(rng), naive.random_condition(rng, [X], 3)
        false = unmet(naive.net_of(state), formula, {X: "a"})
        assert bool(false) != naive.holds(formula, state, {X: "a"}), formula
        assert not any(naive.holds(part, state, {}) for part in false), formula


def test_a_printed_formula_reads_back_with_the_same_meaning():
    rng = random.Random(4)
    for _ in range(400):
        state, formula = naive.random_state(rng), naive.random_condition(rng, [], 3)
        assert naive.holds(read_condition(str(formula)), state, {}) == naive.holds(
            formula, state, {}
        )


def test_forks_and_their_indexes_stay_apart_under_random_writes():
    rng = random.Random(5)
    nets = [(Net(Reasoner()), set())]
    for _ in range(3000):
        net, model = rng.choice(nets)
        row = (rng.choice("abc"), rng.choice("abcd"))
        if rng.random() < 0.03:
            nets.append((net.fork(), set(model)))
        elif rng.random() < 0.55:
            net.put("r", row)
            model.add(row)
        else:
            net.put("r", row, None)
            model.discard(row)
        net, model = rng.choice(nets)
        position = rng.randrange(2)
        found = set(net["r"].with_term(row[position], position))
        assert found == {other for other in model if other[position] == row[position]}


def test_a_change_that_fails_leaves_nothing_behind():
    net = Net(Reasoner())
    run(net, "(and (p a) (assign (n a) 1))")

    def fail_midway():
        with net.change():
            run(net, "(and (not (p a)) (p b) (increase (n a) 4))")
            raise KeyError

    with pytest.raises(KeyError):
        fail_midway()
    assert {key: table.rows for key, table in net.stored()} == {
        "=n": {("a",): 1},
        "p": {("a",): True},
    }


def test_recursive_derived_predicates_follow_their_sources():
    rules = [
        rule("(:derived (above ?x ?y) (r ?x ?y))"),
        rule("(:derived (above ?a ?b) (exists (?x) (and (r ?a ?x) (above ?x ?b))))"),
        rule("(:derived (top ?x) (and (above ?x c) (not (exists (?y) (above ?y ?x)))))"),
    ]
    net = naive.net_of((frozenset({("r", ("a", "b")), ("r", ("b", "c"))}), {}), rules)
    twin = net.fork()
    assert net.query(read_condition("(top ?x)")) == [{X: "a"}]
    run(net, "(not (r a b))")
    assert net.query(read_condition("(top ?x)")) == [{X: "b"}]
    assert twin.holds(read_condition("(above a c)"))


def test_a_derived_predicate_cannot_deny_itself():
    with pytest.raises(AffordError, match=r"rule:1:23: .*'odd' depends on its own negation"):
        Reasoner([rule("(:derived (odd ?x)(not(odd ?x)))")])


def test_updates_read_the_old_state_and_add_up():
    net = Net(Reasoner())
    run(net, "(and (assign (x) 6) (assign (y) 1))")
    run(net, "(and (assign (y) (x)) (increase (x) (y)) (increase (x) (* 2 (y))))")
    assert net.holds(read_condition("(and (= (x) 9) (= (y) 6) (= (/ (x) 2) 4.5))"))


@pytest.mark.parametrize(
    ("effect", "reason"),
    [
        ("(increase (unset) 1)", "it is not set"),
        ("(assign (x) (/ 1 0))", "divides by zero"),
        ("(increase (label) 1)", "which is hot"),
    ],
)
def test_an_update_without_a_number_is_a_fault(effect, reason):
    net = Net(Reasoner())
    run(net, "(assign (label) hot)")
    with pytest.raises(Fault, match=reason):
        run(net, effect)


def test_decimal_fractions_do_not_drift():
    net = Net(Reasoner())
    run(net, "(assign (x) 0.3)")
    for left in ("0.2", "0.1", "0"):
        run(net, "(decrease (x) 0.1)")
        assert net.holds(read_condition(f"(= (x) {left})"))


def test_a_join_may_be_longer_than_pythons_limit_on_nested_loops():
    net = Net(Reasoner())
    for number in range(45):
        net.put("r", (number, number + 1))
    chain = " ".join(f"(r ?v{number} ?v{number + 1})" for number in range(45))
    (answer,) = net.query(read_condition(f"(and {chain})"))
    assert answer[Var("?v45")] == 45
    assert net.holds(read_condition(f"(and {chain})"))


def test_names_that_look_like_python_stay_names():
    net = Net(Reasoner())
    run(net, '(__import__ "\'); raise SystemExit #" os.system)')
    assert net.query(read_condition("(__import__ ?net ?out)")) == [
        {"?net": "'); raise SystemExit #", "?out": "os.system"}
    ]
