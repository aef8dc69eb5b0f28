"""The keys of a rig."""

from __future__ import annotations

from afford.formats.fields import ListOf, MapOf, Name, Number, Record, Text

_BONE = Text("a bone's name")
_BONES = ListOf(_BONE, or_one=True)
_LEG = (ListOf(_BONE, 3, 3, wanted="[THIGH, SHIN, FOOT]"), "Its thigh, shin and foot.")
_VECTOR = ListOf(Number(least=-1e3, most=1e3), 3, 3, wanted="three numbers, [x, y, z]")
_RANGE = ListOf(Number(least=-360, most=360), 2, 2, wanted="[low, high], in degrees")
_TURN = ListOf(Number(least=0, most=180), 2, 2, wanted="[sideways, up and down], in degrees")

_ROLES = Record(
    {
        "hips": (_BONE, "The bone that carries the legs and the spine."),
        "spine": (_BONES, "From the bottom up."),
        "head": (_BONES, "The neck, if it has one, and the head."),
        "eyes": (_BONES, "Without them, the head takes their share of a gaze."),
        "left_leg": _LEG,
        "right_leg": _LEG,
    }
)
_CHAIN = Record(
    {
        "bones": (ListOf(_BONE, 2, 64, wanted="2 or more bones"), "From its root to its hand."),
        "tip": (_VECTOR, "Metres from the last bone's origin, along the item's axes."),
        "box": (ListOf(_VECTOR, 2, 2, wanted="two corners"), "What the tip keeps within."),
        "radius": (Number(above=0, most=10), "Of the ball that the hand touches things with."),
        "thumb": (_BONES, "The thumb's bones."),
        "index": (_BONES, "The index finger's bones."),
        "fingers": (_BONES, "The bones of the other fingers."),
    }
)

RIG_BODY = Record(
    {
        "is": (Text("a rig's file"), "The rig that it changes: a file, or a library rig."),
        "about": (Text(), "What it is for."),
        "bones": (_ROLES, "Which bone is which."),
        "clips": (MapOf(Text("a clip's name")), "The model's clip for idle, walk, sit and so on."),
        "chains": (MapOf(_CHAIN), "Its arms, and whatever else reaches."),
        "leads": (Name(), "The chain that it uses first; by default, the first listed."),
        "limits": (
            MapOf(Record(dict.fromkeys("xyz", (_RANGE, "About this axis of the item."))), _BONE),
            "How far each bone of a chain turns.",
        ),
        "gaze": (
            Record(dict.fromkeys(("eyes", "head", "spine"), (_TURN, "Degrees either way."))),
            "How far each turns to look.",
        ),
    }
)
