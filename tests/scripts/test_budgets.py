import random

import pytest

from afford.errors import AffordError, Source
from afford.script.budget import Budget, ScriptError
from afford.script.program import compile_script

STEPS = "200,000 steps"
MEMORY = "memory limit of 1,000,000"
BITS = "10,000 bits"
CALLS = "limit of 50"
STACK = "650 levels"
DATA = "32 levels"

SHARED = "x = y = ()\nfor i in range(30): x, y = (x, x), (y, y)\n"
DEEP = "x = y = ()\nfor i in range(10000): x, y = (x,), (y,)\n"
TEXT = "s = 'a' * 300000\n"
LIST = "x = [0] * 300000\n"
LONG = "n = 7**3500\nm = 3**3000\n"

EXHAUSTING = [
    ("while True: pass", STEPS),
    ("for i in range(10**18): pass", STEPS),
    ("[0 for i in range(10**9) for j in ()]", STEPS),
    ("def f(n): return n and f(n - 1) + f(n - 1)\nf(40)", STEPS),
    ("x = [1]\nfor i in x: x.append(i)", STEPS),
    ("x = [1]\nx += (i for i in x)", STEPS),
    *((f"{name}(range(1, 10**18))", STEPS) for name in ("sum", "max", "min", "all")),
    *((f"{name}(range(10**18))", MEMORY) for name in ("list", "tuple", "sorted")),
    ("take(range(10**18))", STEPS),
    ("list(zip(range(10**18)))", STEPS),
    ("dict(enumerate(range(10**18)))", STEPS),
    ("0.5 in range(10**18)", STEPS),
    ("a, *b = range(10**18)", MEMORY),
    ("max(*range(10**18))", MEMORY),
    ("x = []\nx[:] = range(10**18)", MEMORY),
    ("'a' * 10**10", MEMORY),
    ("10**10 * [0]", MEMORY),
    ("x = [0]\nx *= 10**10", MEMORY),
    ("s = 'a'\nwhile True: s += s", MEMORY),
    ("x = [0]\nwhile True: x.extend(x)", MEMORY),
    ("s = 'a'\nwhile True: s = f'{s}{s}'", MEMORY),
    ("sum([[0] * 1000] * 1000, [])", MEMORY),
    (TEXT + "s.join(['a'] * 10000)", MEMORY),
    (TEXT + "''.join([s] * 10000)", MEMORY),
    (TEXT + "s.replace('', s)", MEMORY),
    (TEXT + "while True: s[1:]", MEMORY),
    (TEXT + "while True: s.upper()", MEMORY),
    (TEXT + "while True: s.split('a')", MEMORY),
    (TEXT + "take([s] * 1000)", MEMORY),
    ("'a'.center(10**10)", MEMORY),
    ("f'{1:9999999999}'", MEMORY),
    ("f'{1.5:.{10**9}f}'", MEMORY),
    ("while True: give()", MEMORY),
    (TEXT + "s.rfind('a' * 1000 + 'b' + 'a' * 1000)", STEPS),
    (TEXT + "s.rsplit(sep='a' * 1000 + 'b' + 'a' * 1000)", STEPS),
    (TEXT + "s.strip('b' * 100000 + 'a')", STEPS),
    (TEXT + "s.startswith((s[1:] + 'b',) * 10000)", STEPS),
    (TEXT + "while True: 'ab' in s", STEPS),
    (TEXT + "t = s[1:] + 'a'\nwhile True: s == t", STEPS),
    (TEXT + "str([s] * 10000)", STEPS),
    ("s = '1' * 300000\nwhile True: float(s)", STEPS),
    ("s = '1' * 3000\nwhile True: int(s)", STEPS),
    (LIST + "while True: 1 in x", STEPS),
    (LIST + "while True: x.count(1)", STEPS),
    (LIST + "while True: x.insert(0, x.pop(0))", STEPS),
    (LIST + "while True: x[:1] = []", STEPS),
    (LIST + "while True: x.reverse()", STEPS),
    (LIST + "x.sort()", STEPS),
    (LIST + "shuffle(x)", STEPS),
    ("x = [random() for i in range(5000)]\nwhile True: sorted(x, key=abs)", STEPS),
    *((SHARED + use, STEPS) for use in ("x == y", "x < y", "x in [y]", "{x: 1}", "str(x)")),
    *((SHARED + use, STEPS) for use in ("sorted([x, y])", "max(x, y)", "take(x)", "return x")),
    (SHARED + "[].index(x)", STEPS),
    (SHARED + "{}.pop(x)", STEPS),
    (SHARED + "assert False, x", STEPS),
    (SHARED + "{1: x}.items() == {1: y}.items()", STEPS),
    (SHARED + "{1: x}.items() == {1: 1}.keys()", STEPS),
    (SHARED + "(1, x) in {1: y}.items()", STEPS),
    (SHARED + "a, b = [], []\ndef f(k):\n  k.append(0)\n  if b: a[0], b[0] = x, y\n  return k\n"
     "sorted([a, b], key=f)", STEPS),
    *((DEEP + use, DATA) for use in ("x == y", "{x: 1}", "f'{x}'", "take(x)", "return x")),
    ("x = []\nx.append(x)\ntake(x)", DATA),
    ("d = {}\nd[0] = d.values()\nstr(d)", DATA),
    ("9**9**9", BITS),
    ("pow(9, 10**100)", BITS),
    ("1 << 10**9", BITS),
    ("n = 3\nwhile True: n *= n", BITS),
    ("round(5, -10**9)", BITS),
    ("int('1' * 100000)", BITS),
    (LONG + "pow(m, n, n + 2)", STEPS),
    (LONG + "while True: n // m", STEPS),
    (LONG + "while True: 1**n", STEPS),
    (LONG + "while True: str(n)", MEMORY),
    (LONG + "while True: -n", MEMORY),
    ("while True: round(1e300, 5)", STEPS),
    ("{i * (2**61 - 1): 0 for i in range(10000)}", "limit of 64"),
    ("def f(): f()\nf()", CALLS),
    ("f = lambda x: sorted([x], key=f)\nf(1)", CALLS),
    ("def f(): return " + "-" * 40 + "f()\nf()", STACK),
    ("def f(): return " + "[" * 20 + "f()" + " for i in 'a']" * 20 + "\nf()", STACK),
    ("z = 'a'\nfor i in range(20000): z = zip(z)\nlist(z)", STACK),
    ("g = 'a'\nfor i in range(10000): g = (x for x in g)\nlist(g)", STACK),
    ("g = 'a'\nfor i in range(1000): g = (" + "-" * 40 + "(0 in h) for h in [g])\nlist(g)", STACK),
]  # fmt: skip

GIVEN = {"take": lambda value: None, "give": lambda: "a" * 100_000}


def run(text, budget=None, given=GIVEN):
    script = compile_script(Source("script", text), given)
    return script.run(given, budget or Budget(), random.Random(0).random)


def exhaustion(*arguments):
    with pytest.raises(ScriptError) as caught:
        run(*arguments)
    assert caught.value.sort == "Budget"
    return caught.value


def from_depth(frames, work):
    return from_depth(frames - 1, work) if frames else work()


@pytest.mark.parametrize(("text", "limit"), EXHAUSTING, ids=lambda text: text[-40:])
def test_a_script_stops_at_a_limit_that_is_named(text, limit):
    assert limit in from_depth(150, lambda: exhaustion(text)).message


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("total = 0\nfor i in range(20000): total += i\nreturn total", 199_990_000),
        ("return sorted(-i for i in range(5000))[0]", -4999),
        ("return len({(i, j): 0 for i in range(50) for j in range(50)})", 2500),
        ("x = list(range(5000))\nwhile x != []: x.pop(0)\nreturn x", []),
        ("def f(n):\n  for i in 'a':\n    if n: return 1 + f(n - 1)\n  return 0\nreturn f(48)", 48),
        ("return len(str(2**9999))", 3010),
        ("return 1**10**100, 0 << 10**100, '' * 10**10", (1, 0, "")),
        ("return len([0" + " for i in 'a'" * 1000 + "])", 1),
    ],
    ids=lambda value: str(value)[:40],
)
def test_reasonable_work_fits_the_defaults(text, result):
    assert from_depth(150, lambda: run(text)) == result


@pytest.mark.parametrize("link", ["[x]", "{0: x}.values()", "(lambda x=x: x)", "(i for i in x)"])
def test_a_long_chain_is_freed_without_overflowing_the_stack(link):
    text = f"x = ()\nwhile True: x = {link}"
    assert "steps" in exhaustion(text, Budget(steps=500_000)).message


@pytest.mark.parametrize(
    "text",
    [
        "(" * 5000 + ")" * 5000,
        "[" * 60 + "]" * 60,
        "-" * 19000 + "1",
        "1" + "+1" * 9000,
        "abs" + "()" * 9000,
        "lambda: " * 2400 + "1",
        "1 if 1 else " * 1600 + "1",
        "".join(" " * level + "if 1:\n" for level in range(60)) + " " * 60 + "pass",
        "x = 0x" + "f" * 3000,
        "x = " + "9" * 5000,
        "x = 1\n" * 10000,
    ],
    ids=lambda text: text[:14],
)
def test_text_that_is_too_long_or_nested_is_refused(text):
    with pytest.raises(AffordError, match=r"limit|too many nested"):
        from_depth(150, lambda: compile_script(Source("script", text), []))


def test_limits_can_be_chosen():
    assert "100 steps" in exhaustion("while True: pass", Budget(steps=100)).message
    assert "limit of 10 " in exhaustion("[0] * 11", Budget(memory=10)).message
    text = "def f(n): return n and f(n - 1)\nreturn f(2)"
    assert run(text, Budget(depth=4)) == 0
    assert "limit of 3" in exhaustion(text, Budget(depth=3)).message


def test_a_host_function_charges_its_work():
    budget = Budget()
    error = exhaustion("x = 1\nx = work()", budget, {"work": lambda: budget.spend(10**6)})
    assert str(error) == "script:2:5: the script went over its limit of 200,000 steps"


def test_scripts_that_call_each_other_share_the_depth():
    budget, calls = Budget(), []

    def again():
        calls.append(1)
        return run("again()", budget, {"again": again})

    assert CALLS in exhaustion("again()", budget, {"again": again}).message
    assert len(calls) == 50
    assert run("return 1", budget) == 1


def test_a_deep_host_does_not_let_a_recursion_error_out():
    budget = Budget()

    def again():
        return from_depth(100, lambda: script.run({"again": again}, budget, random.random))

    script = compile_script(Source("script", "again()"), ["again"])
    assert "stack" in exhaustion("again()", budget, {"again": again}).message
