"""The keys of kind files and world files."""

from __future__ import annotations

import re

from afford.formats.document import Node, from_python
from afford.formats.fields import (
    Anything,
    Boolean,
    Choice,
    Context,
    Either,
    Field,
    Json,
    ListOf,
    MapOf,
    Name,
    Number,
    Record,
    Text,
)
from afford.logic.formula import NUMBER
from afford.model.extensions import STEPS
from afford.model.scene import AXES

FORMAT_VERSION = 1
UNITS = {"m": 1.0, "cm": 0.01, "mm": 0.001, "in": 0.0254, "ft": 0.3048}
_FURTHEST = 1e6


class Color(Field):
    wanted = 'a colour such as "#d8452e"'

    def check(self, node: Node, context: Context, key: str) -> Node:
        text = node.spelled.lower()
        if not re.fullmatch("#([0-9a-f]{3}){1,2}", text):
            raise self.mismatch(node, key)
        return node.holding(text if len(text) == 7 else "#" + "".join(2 * c for c in text[1:]))

    def schema(self) -> Json:
        return {"type": "string", "pattern": "^#([0-9a-fA-F]{3}){1,2}$"}


class Value(Field):
    wanted = "a number, text or a list"

    def read(self, node: Node, context: Context, key: str) -> Node:
        # Text may well have a price in it.
        is_sum = isinstance(node.value, str) and re.match(r"[-\d\s.(+*/]*\$[^\W\d]", node.value)
        return super().read(node, context, key) if is_sum else self.check(node, context, key)

    def check(self, node: Node, context: Context, key: str) -> Node:
        value = node.value
        if isinstance(value, list):
            return node.holding([self.read(entry, context, key) for entry in node])
        if isinstance(value, bool):
            raise self.mismatch(node, key, f" For true or false, use a fact: ({key} ?self).")
        if value is None or isinstance(value, dict) or re.fullmatch(r"-?\d+,\d+", node.spelled):
            raise self.mismatch(node, key)
        is_text = isinstance(value, str) and not NUMBER.fullmatch(value.lower())
        return node if is_text else Number().check(node, context, key)

    def schema(self) -> Json:
        return {"type": ["number", "string", "array"]}


def _numbers(entry: Number, wanted: str, count: int = 3) -> ListOf:
    return ListOf(entry, count, count, wanted=wanted)


_FORMULA = Text("a formula such as (on cup table)")
_FORMULAS = ListOf(_FORMULA, or_one=True)
_COORDINATE = Number(least=-_FURTHEST, most=_FURTHEST)
_COORDINATE.wanted = "a number of metres, within a million"
_LENGTH = Number(above=0, most=_FURTHEST)
_POSITION = _numbers(_COORDINATE, "three numbers, [x, y, z]")
_PAIRS = _numbers(_COORDINATE, "pairs of numbers", 2)
_SCALE = Either("a number or three", _LENGTH, _numbers(_LENGTH, "three numbers, [x, y, z]"))
_RADIUS_AND_HEIGHT = Record(
    {"radius": (_LENGTH, "In metres."), "height": (_LENGTH, "In metres.")}, ["radius", "height"]
)

SHAPES: dict[str, tuple[Field, str]] = {
    "box": (_numbers(_LENGTH, "three numbers, [width, height, depth]"), "[width, height, depth]."),
    "cylinder": (_RADIUS_AND_HEIGHT, "An upright cylinder."),
    "sphere": (
        Either(
            "a radius", _LENGTH, mapping=Record({"radius": (_LENGTH, "In metres.")}, ["radius"])
        ),
        "Its radius.",
    ),
    "capsule": (_RADIUS_AND_HEIGHT, "An upright capsule. The height includes both caps."),
    "lathe": (
        ListOf(_PAIRS, 2, wanted="two or more [radius, height] points"),
        "[radius, height] points, spun about +Y.",
    ),
    "extrusion": (
        Record(
            {
                "outline": (ListOf(_PAIRS, 3, wanted="three or more points"), "[x, z] points."),
                "height": (_LENGTH, "In metres."),
            },
            ["outline", "height"],
        ),
        "An outline, drawn up along +Y.",
    ),
}

_APPEARANCE: dict[str, tuple[Field, str]] = {
    "position": (_POSITION, "Of the centre of its base."),
    "turn": (Number(), "Degrees about +Y."),
    "rotation": (_numbers(Number(), "three angles"), "Degrees about X, then Y, then Z."),
    "scale": (_SCALE, "Of the part and those below it."),
    "color": (Color(), "#rgb or #rrggbb."),
    "visible": (Boolean(), "False leaves it, and those below it, undrawn."),
}

_PART = Record(
    {**SHAPES, "parent": (Name(), "The part that this one is placed relative to."), **_APPEARANCE},
    refused={"model": f"`model` files are not supported. Use {', '.join(SHAPES)}."},
)

_LOOK = Record(
    {
        "when": (_FORMULA, "A condition on ?self."),
        "parts": (MapOf(Record(_APPEARANCE)), "What is different about each part while it holds."),
    },
    ["when", "parts"],
)

_POINT = Record(
    {
        "position": (_POSITION, "Relative to the part."),
        "part": (Name(), "The part that it moves with."),
        "role": (Choice(["hand", "approach"]), "Where a hand goes, or where a user stands."),
    }
)

_FIT = Record(dict.fromkeys(("width", "height", "depth"), (_LENGTH, "The most, in metres.")))

_PHYSICAL = Record(
    {
        "parts": (MapOf(_PART), "The shapes that it is made of."),
        "points": (MapOf(_POINT), "Named positions. `top` and `inside` take what is put there."),
        "looks": (MapOf(_LOOK), "How facts show. They change the picture and nothing else."),
        "up": (Choice(list(AXES)), "The axis that is up in the parts as written."),
        "front": (Choice(list(AXES)), "The axis that is the front in the parts as written."),
        "units": (Choice(list(UNITS)), "The unit of the parts as written."),
        "fit": (Either("true or sizes", Boolean(), mapping=_FIT), "Stands it on its origin."),
        "scale": (_SCALE, "Of the whole."),
        "solid": (Boolean(), "False lets bodies walk through it."),
        "doorway": (Boolean(), "True makes it an opening in the wall between two rooms."),
    }
)

_SEMANTIC = Record(
    {
        "words": (ListOf(Text(), or_one=True), "What people call it."),
        "facts": (_FORMULAS, "True of each item at the start."),
        "values": (MapOf(Value()), "Each item's values at the start."),
        "hidden": (ListOf(Name(), or_one=True), "Predicates and values that cannot be perceived."),
        "derived": (MapOf(_FORMULA, Text()), "From (NAME VARIABLES) to when it holds."),
        "annotations": (
            MapOf(ListOf(MapOf(Anything()), or_one=True)),
            "Computed symbols: for each argument, an annotation class and its setting.",
        ),
    }
)

_CHOICES = ListOf(Value(), 1, wanted="a list of choices")
ARGUMENT = Either(
    "a kind, number, text or a list of symbols",
    Text(),
    _CHOICES,
    Record({"type": (Text(), "A kind, number or text."), "choices": (_CHOICES, "All it may be.")}),
)

_TARGET = Text("a part, a point or an ?argument")
_AMOUNT = Text("a number or an ?argument")
_X_AND_Z = ListOf(_AMOUNT, 2, 2, wanted="[x, z]")
STEP = Record(
    {
        "touch": (_TARGET, "Touches it."),
        "grasp": (_TARGET, "Takes hold of it."),
        "point": (_TARGET, "Points at it from where the body is."),
        "walk": (Either("a target or [x, z]", _TARGET, _X_AND_Z), "Walks up to it."),
        "walk_by": (_X_AND_Z, "Walks so many metres along the world's axes."),
        "turn_by": (_AMOUNT, "Turns by so many degrees."),
        "wait": (_AMOUNT, "Waits so many seconds."),
        "say": (Text(), "Says it aloud."),
    }
)


class Steps(ListOf):
    """A plugin's step gives way to the built-in steps that it stands for."""

    def check(self, node: Node, context: Context, key: str) -> Node:
        if isinstance(node.value, list):
            node = node.holding([step for entry in node for step in self._expanded(entry)])
        return super().check(node, context, key)

    def _expanded(self, step: Node) -> list[Node]:
        names = list(step.value) if isinstance(step.value, dict) else []
        if len(names) != 1 or names[0] in STEP.fields or names[0] not in STEPS:
            return [step]
        return list(from_python(list(STEPS.get(names[0])(step[names[0]].plain())), step.where))


_FUNCTION = Record(
    {
        "args": (MapOf(ARGUMENT), "Its arguments and their types, in order."),
        "requires": (_FORMULA, "What must be true."),
        "effect": (_FORMULA, "What changes."),
        "steps": (Steps(STEP, wanted="a list of steps"), "What the caller is seen to do."),
        "about": (Text(), "What it is for."),
        "also_requires": (_FORMULAS, "Joins what is inherited."),
        "also_effect": (_FORMULAS, "Joins what is inherited."),
        "class": (Name(), "A function class, such as translate, rotate or set_value."),
        "with": (MapOf(Anything()), "The function class's settings."),
        "operator": (Text("(:action ...)"), "A PDDL operator, for args, requires and effect."),
    }
)

_ACCESSPOINT = Record(
    {
        "functions": (
            MapOf(Either("a function", Text("(:action ...)"), mapping=_FUNCTION)),
            "What can be done here.",
        ),
        "part": (Name(), "The part or point that a body must reach."),
        "reach": (_LENGTH, "How near a body must be, in metres."),
        "requires": (_FORMULA, "What every function here also requires."),
    }
)

_SENSORS = Record(
    {
        "range": (Number(least=0), "Metres."),
        "field_of_view": (Number(above=0, most=360), "Degrees from side to side."),
        "hearing": (Number(least=0), "Metres."),
    }
)

_BODY = Record(
    {
        "speed": (Number(least=0.01, most=1000), "Metres a second."),
        "radius": (Number(above=0, most=100), "The room that it needs, in metres."),
        "sensors": (_SENSORS, "What it perceives."),
    }
)

_NAMES = ListOf(Name(), or_one=True)
_INHERITED = Either("true, false or links", Boolean(), ListOf(Choice(["is_a", "inst_of"])))

RELATION = Record(
    {
        "transitive": (Boolean(), "It holds along any chain of its facts."),
        "symmetric": (Boolean(), "It holds both ways."),
        "inverse": (Name(), "The relation that is this one the other way round."),
        "exclusive": (
            Either("true or relations", Boolean(), _NAMES),
            "A new fact replaces its subject's former one, also of the relations listed.",
        ),
        "acyclic": (Boolean(), "A change that closes a cycle is refused."),
        "on_removal": (
            Choice(["forget", "cascade", "refuse", "reattach"]),
            "What becomes of its subjects when their object is removed.",
        ),
        "inherited": (_INHERITED, "The links along which it passes down."),
        "negated_by": (Name(), "The relation that overrides it locally."),
    }
)

_TYPE = Choice(["number", "text", "list"])
_PRIORITY = Record({"priority": (_NAMES, "Sources, the strongest first.")})
_VALUE_TYPE = Record(
    {
        "type": (_TYPE, "What it may be."),
        "length": (Number(least=1, whole=True), "How many numbers its list has."),
        "inherited": (_INHERITED, "The links along which it passes down; both by default."),
        "filter": (
            Either("latest, mean or {priority: [...]}", Name(), mapping=_PRIORITY),
            "What decides between the proposals of one tick.",
        ),
    }
)

_CONCEPT = Record(
    {
        "is_a": (_NAMES, "The concepts or kinds above it."),
        "inst_of": (_NAMES, "The concepts that it is an instance of."),
        "features": (_NAMES, "What it has, and passes on."),
        "lacks": (_NAMES, "Inherited features that it does not have."),
        "words": (ListOf(Text(), or_one=True), "What people call it."),
        "values": (MapOf(Value()), "Its values, which it passes on."),
        "local": (_NAMES, "Those of its values that it does not pass on."),
        "facts": (_FORMULAS, "More that is true of it; ?self is the concept."),
    }
)

_LAW = Record(
    {
        "when": (_FORMULA, "A condition, whose variables the effect may use."),
        "effect": (_FORMULA, "What follows at once, wherever the condition holds."),
        "always": (_FORMULA, "What no change may make false, for any values of its variables."),
        "never": (_FORMULA, "What no change may make true."),
        "about": (Text(), "The law in words."),
    }
)

_KNOWLEDGE: dict[str, tuple[Field, str]] = {
    "concepts": (MapOf(_CONCEPT), "Nodes of the semantic net that are no items."),
    "relations": (MapOf(RELATION), "The traits of relations."),
    "value_types": (
        MapOf(Either("a type", _TYPE, mapping=_VALUE_TYPE)),
        "The types of values, and how they are inherited and filtered.",
    ),
}

OVERRIDES: dict[str, tuple[Field, str]] = {
    "physical": (_PHYSICAL, "Its shape."),
    "semantic": (_SEMANTIC, "What is true of it."),
    "access": (MapOf(_ACCESSPOINT), "Its accesspoints: what can be done with it."),
    "about": (Text(), "What it is."),
    "class": (Text(), "Its class path, such as real.game.board."),
    "parameters": (MapOf(Value()), "Values that `$name` stands for."),
    "carriers": (Number(least=1, most=8, whole=True), "How many may hold it at once."),
    "body": (_BODY, "Makes it a body, which perceives and calls."),
    "laws": (MapOf(_LAW), "What holds world-wide while an item of it exists."),
}

KIND_BODY = Record({"is": (ListOf(Name(), or_one=True), "Its parents."), **OVERRIDES, **_KNOWLEDGE})

_HEADER: dict[str, tuple[Field, str]] = {
    "afford": (Number(least=1, whole=True), f"The format's version, {FORMAT_VERSION}."),
    "uses": (
        ListOf(Text(), or_one=True),
        "Kind files or folders, or SNIL or Turtle files, relative to this file.",
    ),
}

KIND_FILE = Record({"kind": (Name(), "Its name."), **_HEADER, **KIND_BODY.fields})

ITEM = Record(
    {
        "kind": (Name(), "What it is."),
        "position": (_POSITION, "In the world, or relative to what it is at, on or in."),
        "turn": (Number(), "Degrees about +Y."),
        "at": (Name(), "The place that it stands in."),
        "on": (Name(), "The item that it rests on."),
        "in": (Name(), "The item that it is inside."),
        "between": (ListOf(Name(), 2, 2, wanted="two rooms"), "The rooms that a door joins."),
        "facts": (_FORMULAS, "Added to its kind's; (not ...) takes one away."),
        "values": (MapOf(Value()), "Set over its kind's."),
        "mind": (
            Either("a mind", Name(), mapping=MapOf(Anything())),
            "A name, or name and settings.",
        ),
        "knows": (Choice(["everything"]), "Left out, a body knows what it has perceived."),
        "goal": (_FORMULA, "What its mind is to bring about."),
        **OVERRIDES,
    }
)

WORLD_FILE = Record(
    {
        "world": (Text(), "Its name."),
        "items": (MapOf(ITEM), "What is in it."),
        "facts": (_FORMULAS, "True at the start, after the items' own."),
        "goal": (_FORMULA, "What every mind is to bring about."),
        "about": (Text(), "What it is."),
        "kinds": (MapOf(KIND_BODY), "Kinds that need no file of their own."),
        "laws": (MapOf(_LAW), "Laws, each an item of that name."),
        **_KNOWLEDGE,
        **_HEADER,
    }
)
