"""Random programs in the scripts' subset of Python, and what CPython makes of any text.

The grammar is typed, so that most programs run to their end, but now and then a hole is filled
with the wrong type. `note` records a value and gives it back, which shows the order of evaluation.
"""

import ast
import copy
import math
import random
import re
import sys
import warnings

from afford.errors import Source
from afford.script.budget import Budget, ScriptError
from afford.script.program import compile_script

MATHS = "sqrt sin cos tan asin acos atan atan2 hypot exp log floor ceil radians degrees pi e"

# Holes: I int, F float, B bool, S text, L list of ints, T pair of ints, D dict of text to ints,
# G iterable of ints, A any of these. A lower-case hole is a variable. `$I` may also use `k`.
LEAVES = {
    "I": "0 ; 1 ; 2 ; 3 ; 7 ; (-1) ; (-4) ; 12 ; 255 ; <i> ; <i> ; <i> ; <i> ; <i>",
    "F": "0.5 ; 2.0 ; (-1.25) ; 1e3 ; pi ; e ; <f> ; <f> ; <f>",
    "B": "True ; False ; <b>",
    "S": "'' ; 'a' ; 'b' ; 'a b' ; ' Ab,c ' ; 'é12' ; '42' ; <s> ; <s> ; <s>",
    "L": "[] ; [3, 1, 2] ; [0] ; <l> ; <l> ; <l>",
    "T": "(1, 2) ; (0, -1) ; <t>",
    "D": "{} ; {'a': 1, 'b': 2} ; <d> ; <d>",
    "G": "range(3) ; (4, 5) ; [2, 0, 2]",
}
EXPRESSIONS = {
    "I": """(<I> + <I>) ; (<I> - <I>) ; (<I> * <I>) ; (<I> // (<I> or 2)) ; (<I> % (<I> or 3))
        (<I> ** (<I> % 4)) ; (<I> << <I> % 70) ; (<I> >> <I> % 5) ; (<I> & <I>) ; (<I> | <I>)
        (<I> ^ <I>) ; (-<I>) ; (+<B>) ; (~<I>) ; abs(<I>) ; len(<L>) ; len(<S>) ; len(<D>)
        sum(<G>) ; sum(<G>, <I>) ; min(<I>, <I>) ; max(<G>, default=<I>) ; note(<I>) ; note(<I>)
        min(<G>, key=lambda k: $I, default=0) ; max(<I>, <I>, <I>, key=abs) ; int(<F>)
        int(str(<I>)) ; int('ff', 16) ; round(<F>) ; round(<I>, -1) ; floor(<F>) ; ceil(<F>)
        pow(<I>, 2) ; pow(<I>, 5, 7) ; <T>[<B>] ; (<L> or [1])[-1] ; <D>.get(<S>, <I>)
        <d>.setdefault(<S>, <I>) ; <d>.pop(<S>, <I>) ; (<l> or [5]).pop() ; <L>.count(<I>)
        [*<L>, 1].index(1) ; <T>.count(<I>) ; <S>.find(<S>) ; <S>.rfind(<S>) ; <S>.count(<S>)
        (<I> if <B> else <I>) ; (<I> and <I>) ; (<I> or <I> or <I>) ; (lambda k: $I)(<I>)
        (lambda k=<I>: $I)() ; fn(<I>) ; fn(<I>, <I>) ; fn(<I>, q=<I>) ; fn(*<T>)
        fn(**{'p': <I>}) ; sum(g() for g in [lambda: $I for k in <G>])""",
    "F": """(<F> + <F>) ; (<F> - <I>) ; (<F> * <F>) ; (<I> / (<I> or 4)) ; (<F> // 0.75) ; (-<F>)
        (<F> % 2.5) ; (abs(<F>) ** 0.5) ; float(<I>) ; float(str(<F>)) ; round(<F>, 2) ; sin(<F>)
        cos(<F>) ; tan(<F>) ; asin(sin(<F>)) ; acos(cos(<F>)) ; atan(<F>) ; atan2(<F>, <I>)
        sqrt(abs(<F>)) ; hypot(<F>, <I>) ; exp(<F> % 3) ; log(1 + abs(<F>)) ; radians(<I>)
        degrees(<F>) ; note(<F>) ; max(<F>, <F>)""",
    "B": """(<I> < <I>) ; (<I> <= <F>) ; (<I> < <I> <= <I>) ; (<I> == <I> != <I>) ; (<S> > <S>)
        (<L> >= <L>) ; (<T> < <T>) ; (<A> == <A>) ; (<A> != <A>) ; (<I> in <G>) ; (<S> in <S>)
        (<I> not in <L>) ; (<S> in <D>) ; (<S> in <D>.keys()) ; ((<S>, <I>) in <D>.items())
        (<D>.get(<S>) is None) ; (<B> is not True) ; (not <A>) ; (<B> and <B>) ; (<B> or <B>)
        bool(<A>) ; any(note(k) > <I> for k in <G>) ; all($I for k in <G>) ; <S>.isdigit()
        <S>.isalpha() ; <S>.isalnum() ; <S>.isspace() ; <S>.isupper() ; <S>.islower()
        <S>.startswith(<S>) ; <S>.endswith((<S>, <S>)) ; (<D>.items() <= <D>.items())""",
    "S": """(<S> + <S>) ; (<S> * (<I> % 3)) ; <S>[<I>:] ; <S>[::-1] ; (<S> or 'z')[0] ; str(<A>)
        <S>.upper() ; <S>.lower() ; <S>.title() ; <S>.capitalize() ; <S>.strip() ; <S>.zfill(4)
        <S>.lstrip(<S>) ; <S>.rstrip() ; <S>.replace(<S>, <S>) ; <S>.replace(<S>, <S>, 1)
        <S>.removeprefix(<S>) ; <S>.removesuffix(<S>) ; <S>.ljust(5) ; <S>.rjust(4, '.')
        <S>.center(6) ; <S>.join(str(k) for k in <G>) ; '-'.join(<S>.split()) ; ''.join(<D>)
        <S>.rsplit(',', 1)[0] ; <S>.partition(' ')[2] ; <S>.rpartition('b')[0] ; note(<S>)
        '/'.join(<S>.splitlines()) ; f'{<i>} and {<l>}' ; f'{<f>:.2f}{<i>:+04d}' ; f'{<s>!r:>8}'
        f'{<s>:*^{<i> % 9}}' ; f'{<i> * 999:,}{<d>!s}{<t>=}' ; (<S> if <A> else <S>)""",
    "L": """[<I>, <I>] ; [<I>, *<G>, <I>] ; (<L> + <L>) ; (<I> % 3 * <L>) ; <L>[<I>:<I>] ; list(<G>)
        <L>[::<I> or 1] ; <L>.copy() ; sorted(<G>) ; sorted(<G>, key=lambda k: $I, reverse=<B>)
        [$I for k in <G>] ; [$I for k in <G> if $B] ; [j + $I for j in <G> if j for k in <G> if $B]
        [j * k for j, k in zip(<G>, <G>)] ; [j - k for j, k in enumerate(<G>, <I>)]
        [k for _, k in <D>.items()] ; sum([<L>, <L>], []) ; note(<L>)""",
    "T": """(<I>, <I>) ; divmod(<I>, <I> or 5) ; <T>[::-1] ; tuple([<I>, <I>]) ; (*<T>,)
        (<T> + <T>)[1:3]""",
    "D": """{<S>: <I>, <S>: <I>} ; {**<D>, <S>: <I>} ; {str($I): $I for k in <G>} ; (<D> | <D>)
        dict(<D>, z=<I>) ; dict(zip(<S>, <G>)) ; <D>.copy() ; dict([{'y': 1, **<D>}.popitem()])""",
    "G": """<L>[:] ; <T> ; range(<I> % 5) ; range(<I> % 4, -2, -1) ; reversed(<L>) ; <D>.values()
        ($I for k in <G>) ; (k for k in <G> if $B)""",
}
SIMPLE = """<i> = <I> ; <f> = <F> ; <b> = <B> ; <s> = <S> ; <l> = <L> ; <t> = <T> ; <d> = <D>
    <i> = <i> = <I> ; <i>, <i> = <T> ; <i>, *<l> = [<I>, *<G>] ; [*<l>, <i>], <s> = <T>, <S>
    <i> += <I> ; <i> -= <I> ; <i> *= <I> ; <i> //= 2 ; <i> %= 97 ; <i> ^= <I> ; <i> <<= 1
    <f> /= 2 ; <s> += <S> ; <l> += <L> ; <l> += <T> ; <l> *= <I> % 3 ; <d> |= <D> ; <d>[<S>] = <I>
    (<l> or [0])[note(0)] += <I> ; (<l> or [0])[-1] = <I> ; <l>[<I>:<I>] = <G> ; del <l>[<I>:]
    del <l>[::2], (<l> or [0])[0] ; <d>[<S>], <i> = <T> ; <l>.append(<I>) ; <l>.extend(<L>)
    <l>.insert(<I> % 5, <I>) ; <l>.sort() ; <l>.sort(key=lambda k: $I) ; <l>.reverse()
    (<l> if 1 in <l> else [1]).remove(1) ; <l>.clear() ; <d>.clear() ; <d>.update(<D>, w=<I>)
    note(<A>) ; note(<A>) ; pass ; assert <B> or <I> or <S>, <S>"""
VARIABLES = {"i": "nmo", "f": "x", "b": ["flag"], "s": "sw", "l": ["xs", "ys"], "t": "t", "d": "d"}
START = """n, m, o, x, flag, s, w, t, d = 1, 5, -2, 1.5, True, 'ab', 'c d', (3, 4), {'a': 0}
xs = [1, 2, 3]
ys = xs
def fn(p, q=2):
    return p - q if p < 1 or p > 5 else fn(p - 1, q) + p
"""
END = "note([n, m, o, x, flag, s, w, t, d, xs, ys])\n"

_HOLE = re.compile(r"<([IFBSLTDGAifbsltd])>|\$([IB])")
_MISTAKES = 0.002


def _choices(text):
    return [choice.strip() for choice in re.split(r" ; |\n", text)]


_LEAVES = {kind: _choices(text) for kind, text in LEAVES.items()}
_EXPRESSIONS = {kind: _choices(text) for kind, text in EXPRESSIONS.items()}
_SIMPLE = _choices(SIMPLE)


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def fill(self, template, depth=2, has_k=False):
        def hole(match):
            kind = match[1] or match[2]
            if kind.islower():
                return self.random.choice(VARIABLES[kind])
            if self.random.random() < _MISTAKES:
                return self.fill("(<A>)", 0)
            if kind == "A":
                kind = self.random.choice("IFBSLTD")
            sees_k = has_k or bool(match[2])
            if kind == "I" and sees_k and self.random.random() < 0.4:
                return "k"
            is_leaf = depth == 0 or self.random.random() < 0.3
            choices = (_LEAVES if is_leaf else _EXPRESSIONS)[kind]
            return self.fill(self.random.choice(choices), max(depth - 1, 0), sees_k)

        return _HOLE.sub(hole, template)

    def block(self, depth, in_loop=False, outer=None):
        """`outer` holds the enclosing function's local names, and is None at the top level."""
        count = self.random.randint(1, 2 if depth < 2 else 5)
        return [line for _ in range(count) for line in self.statement(depth, in_loop, outer)]

    def statement(self, depth, in_loop, outer):
        def under(header, in_loop=in_loop):
            return [self.fill(header), *_indented(self.block(depth - 1, in_loop, outer))]

        def perhaps(header):
            return under(header) if self.random.random() < 0.3 else []

        match self.random.randrange(14) if depth else self.random.randrange(4, 14):
            case 0:
                return under("if <B>:") + perhaps("elif <A>:") + perhaps("else:")
            case 1:
                return under("for <i> in <G>:", True) + perhaps("else:")
            case 2:
                counter = f"turns{depth}"
                header, *body = under(f"while {counter} < 3 and (<B> or <B>):", True)
                return [f"{counter} = 0", header, f"    {counter} += 1", *body, *perhaps("else:")]
            case 3:
                return self.function(depth, outer)
            case 4 | 5 if in_loop:
                return [self.fill("if <B>: " + self.random.choice(["break", "continue"]))]
            case 6 if outer is not None:
                return [self.fill("if <B>: return <I>")]
            case 7 if self.random.random() < 0.05:
                return [self.fill("del <i>")]
        return [self.fill(self.random.choice(_SIMPLE))]

    def function(self, depth, outer):
        own = self.random.sample("nmo", 2)
        names = [name for names in VARIABLES.values() for name in names if name not in own]
        shared = [name for name in names if name in (outer or ())]
        # A name left undeclared becomes an unbound local if the body assigns it.
        declared = [name for name in names if name not in shared and self.random.random() < 0.95]
        parameters = self.random.choice(["{}, {}=<I>", "{}, /, *, {}=<I>", "{}, *r, {}=1, **kw"])
        name = f"work{depth}"
        body = [
            *([f"global {', '.join(declared)}"] if declared else []),
            *([f"nonlocal {', '.join(shared)}"] if shared else []),
            *self.block(depth - 1, outer=own + shared),
            self.fill("return <A>"),
        ]
        return [
            self.fill(f"def {name}({parameters.format(*own)}):"),
            *_indented(body),
            self.fill(f"note([{name}(<I>), {name}(<I>, {own[1]}=<I>)])"),
        ]


def _indented(lines):
    return [f"    {line}" for line in lines]


def program(seed):
    return START + "".join(f"{line}\n" for line in Writer(seed).block(depth=2)) + END


def _recorder(notes):
    def note(value):
        notes.append(repr(value))
        return copy.deepcopy(value)

    return note


def _comparable(sort):
    # From 3.12 CPython inlines comprehensions, which changes which of the two it raises.
    return "NameError" if sort == "UnboundLocalError" and sys.version_info[1] > 11 else sort


def by_interpreter(text):
    """What the program noted, and the sort of its failure, if any."""
    notes = []
    script = compile_script(Source("script", text), ["note"])
    try:
        script.run({"note": _recorder(notes)}, Budget(), random.random)
    except ScriptError as error:
        return notes, _comparable(error.sort)
    return notes, None


def by_cpython(text):
    notes = []
    names = {name: getattr(math, name) for name in MATHS.split()} | {"note": _recorder(notes)}
    try:
        with warnings.catch_warnings(action="ignore"):
            exec(text, names)
    except Exception as error:
        return notes, _comparable(type(error).__name__)
    return notes, None


def constructs(text):
    """The kinds of node, the names and the methods that a program uses."""
    for node in ast.walk(ast.parse(text)):
        yield type(node).__name__
        if isinstance(node, ast.Name | ast.Attribute):
            yield node.id if isinstance(node, ast.Name) else f".{node.attr}"
