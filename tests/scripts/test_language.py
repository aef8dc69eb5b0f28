import enum
import random
from collections import Counter

import pytest
from generated_programs import by_cpython, by_interpreter, constructs, program

from afford.errors import AffordError, Source
from afford.script.budget import Budget, ScriptError
from afford.script.builtin import BUILTINS
from afford.script.methods import METHOD_NAMES
from afford.script.program import compile_script

NODES = """Assign AugAssign Delete If While For Break Continue Pass Assert FunctionDef Lambda Return
    Global Nonlocal IfExp And Or Not USub UAdd Invert Add Sub Mult Div FloorDiv Mod Pow LShift
    RShift BitAnd BitOr BitXor Eq NotEq Lt LtE Gt GtE In NotIn Is IsNot Slice Starred List Tuple
    Dict ListComp DictComp GeneratorExp FormattedValue keyword"""


def run(text, draw=random.random, **given):
    return compile_script(Source("script", text), given).run(given, Budget(), draw)


def failure(text, **given):
    with pytest.raises(ScriptError) as caught:
        run(text, **given)
    return caught.value


@pytest.mark.parametrize("first", range(0, 1500, 500))
def test_generated_programs_do_what_cpython_does(first):
    endings = Counter()
    for seed in range(first, first + 500):
        text = program(seed)
        notes, sort = by_interpreter(text)
        endings[sort] += 1
        if sort != "Budget":
            assert (notes, sort) == by_cpython(text), text
    assert endings[None] > 400
    assert endings["Budget"] < 5
    assert endings["TypeError"] > 0


def test_generated_programs_use_every_construct():
    missing = {*NODES.split(), *BUILTINS, *(f".{name}" for name in METHOD_NAMES)}
    for seed in range(1500):
        missing.difference_update(constructs(program(seed)))
        if not missing:
            break
    assert not missing


@pytest.mark.parametrize(
    "text",
    [
        "x = 1\ndef f():\n  note(x)\n  x = 2\nf()",
        "x = 1\ndef f():\n  x += 1\nf()",
        "x = 1\ndef f():\n  del x\nf()",
        "def f():\n  def g(): return x\n  g()\n  x = 1\nf()",
        "def f():\n  global x\n  x = 3\nf()\nnote(x)",
        "x = 0\ndef f():\n  x = 1\n  def g():\n    global x\n    return (lambda: x)()\n"
        "  return g()\nnote(f())",
        "def f():\n  n = 0\n  def g():\n    nonlocal n\n    n += 1\n    return n\n  return g\n"
        "a, b = f(), f()\nnote([a(), a(), b()])",
        "note(len('ab'))\nlen = 3\nnote(len)\ndel len\nnote(len('a'))",
        "x = 1\ndel x\nnote(x)",
        "x = [1, 2]\nnote([x for x in x])\nnote(x)",
        "note([y for x in [1] for y in y])",
        "note([f() for f in [lambda: i for i in range(3)]])",
        "note([f() for f in [lambda i=i: i for i in range(3)]])",
        "def f(a=[]):\n  a.append(1)\n  return a\nf()\nnote(f())",
        "def f(a=note(1), *, b=note(2)): return a, b\nnote(f(b=note(3)))",
        "def f(a, /, *r, **k): return a, r, k\nnote(f(1, 2, a=3))",
        "def f(a): pass\nf(1, a=2)",
        "def f(a): pass\nf(**{'a': 1}, **{'a': 2})",
        "def f(*a, k): return a\nxs = [1, 2]\nnote(f(0, *xs, k=xs.pop()))",
        "x = [0, 0]\ni = 0\ni, x[i] = 1, 5\nnote(x)",
        "x = [0]\nx[note(0)] = x[note(-1)] = note(7)",
        "x = [1]\nx[note(0)] += note(2)\nnote(x)",
        "t = ([1],)\nx = t[0]\nx += 'ab'\nx *= 2\nnote(t)\nt[0] += [2]",
        "note({note(1): note(2), note(3): note(4)})",
        "note({[]: note(1), 2: note(3)})",
        "note({note(k): note(-k) for k in (1, 2)})",
        "note({1: 'a', 1.0: 'b', True: 'c'})",
        "note(note(1) < note(0) < note(2))",
        "note(1)(note(2))",
        "note(1).append(note(2))",
        "note(any(note(x) for x in [0, 1, 2]))",
        "g = (note(x) for x in [1, 2, 3])\nnote(2 in g)\nnote(list(g))\nnote(list(g))",
        "g = (x for x in 5)",
        "g = (list(g) for x in [1])\nlist(g)",
        "a, b = (note(x) for x in range(9))",
        "z = zip('abc', range(2))\nnote([list(z), list(z)])",
        "x = [1, 2, 3, 4]\nfor i in x: x.remove(i)\nnote(x)",
        "x = [1]\nx.extend(i + 1 for i in x if i < 4)\nnote(x)",
        "d = {1: 1}\nfor k in d: d[k + 1] = 1",
        "d = {}\nv = d.values()\nd[1] = 2\nnote([list(v), str(v)])",
        "x = [2, 1]\nx.sort(key=lambda v: note(len(x)))\nnote(x)",
        "x = [2, 1]\nx.sort(key=lambda v: x.append(v) or v)",
        "for i in [1, 2]:\n  for j in []: pass\n  else: break\nelse: note(0)\nnote(i)",
        "n = float('nan')\nnote([n == n, n in [n], [n] == [n], max(n, 1), max(1, n)])",
        "note([10**17 in range(10**18), range(10**18)[-1], len(range(0, 10**18, 7))])",
        "assert note(0), note('why')",
        "x = 0\nif x == 1: pass\n" + "elif x == 2: pass\n" * 100 + "else: note(x)",
    ],
)
def test_scoping_and_order_of_evaluation_are_cpythons(text):
    assert by_interpreter(text) == by_cpython(text)


@pytest.mark.parametrize(
    ("text", "position", "advice"),
    [
        ("x = 1\nimport math", "2:1", "built in"),
        ("from random import choice", "1:1", "built in"),
        ("x = math.sqrt(2)", "1:5", "write sqrt"),
        ("x = random.randint(1, 2)", "1:5", "write randint"),
        ("x = math.sqr(2)", "1:5", "Did you mean 'sqrt'"),
        ("x = ().__class__", "1:5", "no attributes"),
        ("x = {}\nx.size = 1", "2:1", 'value["size"]'),
        ("f = [].append", "1:5", "can only be called"),
        ("[].apend(1)", "1:1", "Did you mean 'append'"),
        ("x = '{}'.format(1)", "1:5", "f-string"),
        ("x = '%d' % 1", "1:5", "f-string"),
        ("class A: pass", "1:1", "no classes"),
        ("try: pass\nfinally: pass", "1:1", "'try'"),
        ("if 1:\n  raise 1", "2:3", "assert"),
        ("with 1: pass", "1:1", "'with'"),
        ("match 1:\n  case 1: pass", "1:1", "'elif'"),
        ("def f():\n  yield 1", "2:3", "'yield'"),
        ("def f():\n  yield from []", "2:3", "'yield'"),
        ("async def f(): pass", "1:1", "'async'"),
        ("def f(): await f", "1:10", "'await'"),
        ("x = [i async for i in []]", "1:5", "'async'"),
        ("@abs\ndef f(): pass", "1:2", "decorators"),
        ("def f(a: int): pass", "1:7", "annotations"),
        ("def f() -> int: pass", "1:1", "annotations"),
        ("x: int = 1", "1:1", "annotations"),
        ("x = (y := 1)", "1:6", "':='"),
        ("x = {1}", "1:5", "no sets"),
        ("x = {i for i in []}", "1:5", "no sets"),
        ("x = set()", "1:5", "no sets"),
        ("x = b'a'", "1:5", "no bytes"),
        ("x = 1j", "1:5", "no complex"),
        ("x = ...", "1:5", "'...'"),
        ("x = 1 @ 2", "1:5", "'@'"),
        ("x = [] is []", "1:5", "'=='"),
        ("x = [][1:2, 3]", "1:8", "slice"),
        ("x = *[1]", "1:5", "'*'"),
        ("*x = [1]", "1:1", "starred"),
        ("*x, *y = [1]", "1:5", "only one"),
        ("dict(a=1, a=2)", "1:11", "twice"),
        ("break", "1:1", "in a loop"),
        ("while 1:\n  def f(): continue", "2:12", "in a loop"),
        ("def f():\n  nonlocal x", "2:3", "nonlocal"),
        ("def f(a, a): pass", "1:10", "duplicate"),
        ("def f(count):\n  return cuont", "2:10", "Did you mean 'count'"),
        ("def f():\n  y = 1\nx = y", "3:5", "never assigned"),
        ("x = eval('1')", "1:5", "never assigned"),
        ("x = 'éé€' + sqr(2)", "1:13", "Did you mean 'sqrt'"),
        ("x = 'é'\r\ny = f'é{nope}'", "2:9", "never assigned"),
        ("x = 'éé' + (1 +", "1:12", "never closed"),
        ("x = 1\0", "1:6", "character"),
        ("x = '\ud800'", "1:6", "character"),
    ],
)
def test_a_refusal_has_a_position_and_advice(text, position, advice):
    with pytest.raises(AffordError) as caught:
        compile_script(Source("script", text), [])
    assert caught.value.where == f"script:{position}"
    assert advice in caught.value.message


@pytest.mark.parametrize(
    ("text", "sort", "start"),
    [
        ("x = 0\ny = 'é', 1 + 1 / x", "ZeroDivisionError", "2:14: division by zero"),
        ("def f():\n  return {}['a']\nf()", "KeyError", "2:10: the dict has no key 'a'"),
        ("assert 1 > 2, f'only {1}'", "AssertionError", "1:1: only 1"),
        ("def f(a, b): pass\nf(1)", "TypeError", "2:1: this call does not fit f(a, b): 'b'"),
        ("[].append()", "TypeError", "1:1: this call does not fit append(item)"),
        ("'a'.append(1)", "AttributeError", "1:1: str has no method 'append'"),
        ("x = str([abs])", "TypeError", "1:5: only plain data"),
        ("x = str(zip())", "TypeError", "1:5: only plain data"),
        ("x = '%d'\nx % 1", "TypeError", "2:1: text cannot be formatted"),
        ("{}.keys() | {}.keys()", "TypeError", "1:1: '|' does not work"),
        ("[{}.items()] == [{}.keys()]", "TypeError", "1:1: put list(...) around"),
        ("(-8) ** 0.5", "ValueError", "1:1: a negative number has no real power"),
        ("f'{1:n}'", "ValueError", "1:4: 'n' is not a format"),
        ("range(2**70)", "Budget", "1:1: a script cannot count"),
        ("randint(2, 1)", "ValueError", "1:1: randint() takes the lower bound first"),
        ("choice([])", "IndexError", "1:1: choice() needs"),
        ("x = 1\nreturn abs", "TypeError", "2:1: only None, booleans"),
    ],
)
def test_a_failure_has_a_sort_and_a_position(text, sort, start):
    error = failure(text)
    assert error.sort == sort
    assert str(error).startswith(f"script:{start}")


def test_return_ends_the_script():
    assert run("for i in range(9):\n  if i == 3: return i, range(2)\nreturn 0") == (3, [0, 1])
    assert run("x = 1") is None


def test_given_names_shadow_built_ins_and_can_be_rebound():
    assert run("e += 1\nreturn e, len(), random", e=1, len=lambda: 7, random=0) == (2, 7, 0)


def test_nothing_is_kept_between_runs_or_shared_with_the_host():
    items, kept = [1], []
    text = "items.append(2)\nkeep(items)\nitems.append(3)\nkept().clear()\nreturn items"
    given = {"items": items, "keep": kept.append, "kept": lambda: kept}
    script = compile_script(Source("script", text), given)
    assert [script.run(given, Budget(), random.random) for _ in range(2)] == [[1, 2, 3]] * 2
    assert (items, kept) == ([1], [[1, 2]] * 2)


def test_a_script_can_run_inside_itself():
    script = compile_script(Source("script", "return n and again(n - 1) + n"), ["n", "again"])
    budget = Budget()

    def again(n):
        return script.run({"n": n, "again": again}, budget, random.random)

    assert again(10) == 55


def test_only_plain_data_crosses_to_and_from_the_host():
    seen = []
    run("take(a=range(2), b={1: 2}.items())", take=lambda **named: seen.append(named))
    assert seen == [{"a": [0, 1], "b": [(1, 2)]}]
    assert type(run("return get()", get=lambda: enum.StrEnum("Colour", "red").red)) is str
    assert "function" in failure("take([abs])", take=seen.append).message
    assert "list(...)" in failure("take(zip())", take=seen.append).message
    assert "not this set" in failure("get()", get=set).message


def test_a_call_that_does_not_fit_names_the_host_function():
    def move(thing: str, speed: float = 1): ...

    assert "move(thing, speed=1)" in failure("move(1, 2, 3)", move=move).message


def raising(error):
    def host(*_):
        raise error

    return host


def test_a_hosts_refusal_gets_the_position_of_the_call():
    error = failure("x = 1\ny = host()", host=raising(AffordError("no such thing", "file:1:1")))
    assert str(error) == "script:2:5: no such thing"


@pytest.mark.parametrize(
    "text", ["host()", "1 + sum(host() for x in 'a')", "sorted('a', key=host)"]
)
@pytest.mark.parametrize("error", [TypeError("bug"), KeyError(1), StopIteration(), failure("1/0")])
def test_other_exceptions_of_the_host_pass_through(text, error):
    with pytest.raises(type(error)) as caught:
        run(text, host=raising(error))
    assert caught.value is error


def test_randomness_comes_from_the_host():
    text = "return random(), uniform(2, 4), randint(1, 6), choice('abc')"
    assert run(text, draw=lambda: 0.0) == (0.0, 2.0, 1, "a")
    assert run(text, draw=lambda: 0.75) == (0.75, 3.5, 5, "c")
    assert run(text, draw=lambda: 1 - 2**-53)[2:] == (6, "c")


def test_shuffle_gives_every_order_about_as_often():
    text = "x = [1, 2, 3]\nshuffle(x)\nreturn tuple(x)"
    script, draw = compile_script(Source("script", text), []), random.Random(1).random
    counts = Counter(script.run({}, Budget(), draw) for _ in range(1200))
    assert len(counts) == 6
    assert min(counts.values()) > 160
