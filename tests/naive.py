"""A slow, obvious evaluator, and random formulas to hold the fast one against it."""

import itertools
import operator

from afford.knowledge.net import Net
from afford.knowledge.reasoner import Reasoner
from afford.logic import formula as f

OBJECTS = ("a", "b", "c")
ARITIES = {"p": 1, "q": 1, "r": 2, "s": 0, "t": 3}
TYPES = {"left": {"a", "b"}, "right": {"c"}, "none": set()}
ORDER = {"=": operator.eq, "<": operator.lt, ">=": operator.ge}


def bindings(params):
    domains = [
        [o for o in OBJECTS if not p.types or any(o in TYPES[t] for t in p.types)] for p in params
    ]
    for row in itertools.product(*domains):
        yield dict(zip([p.var for p in params], row, strict=True))


def ground(args, env):
    return tuple(env.get(arg, arg) for arg in args)


def value(expression, state, env):
    if isinstance(expression, f.Lookup):
        return state[1].get(ground(expression.args, env))
    if isinstance(expression, f.Arithmetic):
        left, right = value(expression.left, state, env), value(expression.right, state, env)
        return None if None in (left, right) else left + right
    return env.get(expression, expression)


def holds(formula, state, env):
    """A state is a set of (predicate, arguments) and a dict of the one value, `n`."""
    match formula:
        case f.Atom(predicate, args) if predicate in TYPES:
            return ground(args, env)[0] in TYPES[predicate]
        case f.Atom(predicate, args):
            return (predicate, ground(args, env)) in state[0]
        case f.Compare(op, left, right):
            sides = value(left, state, env), value(right, state, env)
            return None not in sides and ORDER[op](*sides)
        case f.Not(part):
            return not holds(part, state, env)
        case f.And(parts):
            return all(holds(part, state, env) for part in parts)
        case f.Or(parts):
            return any(holds(part, state, env) for part in parts)
        case f.Imply(condition, body):
            return not holds(condition, state, env) or holds(body, state, env)
        case f.Exists(params, body):
            return any(holds(body, state, env | more) for more in bindings(params))
        case f.Forall(params, body):
            return all(holds(body, state, env | more) for more in bindings(params))


def changes(effect, state, env):
    match effect:
        case f.And(parts):
            for part in parts:
                yield from changes(part, state, env)
        case f.When(condition, body):
            if holds(condition, state, env):
                yield from changes(body, state, env)
        case f.Forall(params, body):
            for more in bindings(params):
                yield from changes(body, state, env | more)
        case f.Not(atom):
            yield False, (atom.predicate, ground(atom.args, env))
        case f.Atom(predicate, args):
            yield True, (predicate, ground(args, env))


def after(effect, state, env):
    made = list(changes(effect, state, env))
    kept = state[0] - {fact for added, fact in made if not added}
    return frozenset(kept | {fact for added, fact in made if added}), state[1]


def random_state(rng):
    every = [(p, row) for p, n in ARITIES.items() for row in itertools.product(OBJECTS, repeat=n)]
    values = {(o,): rng.randrange(3) for o in OBJECTS if rng.random() < 0.7}
    return frozenset(fact for fact in every if rng.random() < 0.4), values


def net_of(state, rules=()):
    net = Net(Reasoner(rules))
    for name in OBJECTS:
        net.put(":", (name,))
    for name, members in TYPES.items():
        for member in sorted(members):
            net.put(name, (member,))
    for predicate, row in sorted(state[0]):
        net.put(predicate, row)
    for row, number in state[1].items():
        net.put("=n", row, number)
    return net


def facts_of(net):
    return frozenset((predicate, row) for predicate in ARITIES for row in net[predicate].rows)


def random_params(rng, names=("?x", "?y", "?z")):
    types = [(), (), ("left",), ("right",), ("left", "right"), ("none",)]
    chosen = rng.sample(names, rng.randint(1, 2))
    return tuple(f.Param(f.Var(name), rng.choice(types)) for name in chosen)


def random_atom(rng, scope):
    predicate = rng.choice(list(ARITIES))
    terms = [*scope, *scope, *OBJECTS]
    return f.Atom(predicate, tuple(rng.choice(terms) for _ in range(ARITIES[predicate])))


def random_condition(rng, scope, depth):
    terms = [*scope, *scope, *OBJECTS]
    choice = rng.randrange(11 if depth else 5)
    if choice < 3:
        return random_atom(rng, scope)
    if choice == 3:
        return f.Compare("=", rng.choice(terms), rng.choice(terms))
    if choice == 4:
        left, right = (f.Lookup("n", (rng.choice(terms),)) for _ in range(2))
        return f.Compare(
            rng.choice(list(ORDER)), left, rng.choice([1, f.Arithmetic("+", right, 1)])
        )
    if choice >= 9:
        params = random_params(rng)
        body = random_condition(rng, [*scope, *(p.var for p in params)], depth - 1)
        return rng.choice([f.Exists, f.Forall])(params, body)
    parts = tuple(random_condition(rng, scope, depth - 1) for _ in range(rng.randint(2, 3)))
    return [f.Not(parts[0]), f.And(parts), f.Or(parts), f.Imply(*parts[:2])][choice - 5]


def random_effect(rng, scope, depth):
    choice = rng.randrange(5 if depth else 2)
    if choice < 2:
        atom = random_atom(rng, scope)
        return f.Not(atom) if choice else atom
    if choice == 2:
        return f.And(tuple(random_effect(rng, scope, depth - 1) for _ in range(rng.randint(2, 3))))
    if choice == 3:
        return f.When(random_condition(rng, scope, 1), random_effect(rng, scope, depth - 1))
    params = random_params(rng)
    return f.Forall(params, random_effect(rng, [*scope, *(p.var for p in params)], depth - 1))
