"""The JSON Schema of kinds, worlds and rigs. Run this module to print it."""

import json

from afford.formats.fields import Json
from afford.formats.schema import KIND_FILE, OVERRIDES, RIG_FILE, WORLD_FILE


def json_schema() -> Json:
    shared = {key: {"$ref": f"#/$defs/kind/properties/{key}"} for key in OVERRIDES}
    kind, world = KIND_FILE.schema(), WORLD_FILE.schema()
    for key in ("items", "kinds"):
        entry = world["properties"][key]["anyOf"][0]["additionalProperties"]["anyOf"][0]
        entry["properties"].update(shared)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "An Afford kind, world or rig",
        "oneOf": [{"$ref": f"#/$defs/{sort}"} for sort in ("kind", "world", "rig")],
        "$defs": {
            "kind": {**kind, "required": ["afford", "kind"]},
            "world": {**world, "required": ["afford", "world"]},
            "rig": {**RIG_FILE.schema(), "required": ["afford", "rig"]},
        },
    }


if __name__ == "__main__":
    print(json.dumps(json_schema(), indent=1))
