"""An engine and a relation, added through `afford.plugins` alone."""

import afford
from afford import plugins


class Rust(plugins.Engine):
    needs = "(and (iron ?self) (wet ?self))"  # it is given exactly the items of which this holds

    def enter(self, item):
        print(f"{item.name} starts to rust")

    def tick(self, tick):
        for item in tick.items:
            tick.propose(item.name, "rust", (item.value("rust") or 0) + tick.seconds)


def soak(change, other):  # runs inside each change that states (touches A B)
    change.apply("(when (wet ?self) (wet ?other))", other=other)


plugins.register_engine("rust", Rust)
plugins.register_relation("touches", symmetric=True, on_add=soak)

world = afford.load("kitchen")
world.spawn("cup", "tin", on="table", facts=["(iron ?self)"])
world.apply("(wet table)")
world.subscribe("(> (rust tin) 2)", lambda added, removed: print(f"rusty at {world.time:.0f} s"))

world.apply("(touches tin table)")  # prints: tin starts to rust
world.run(seconds=3)  # prints: rusty at 2 s
assert world.query("(engine_has rust ?item)") == [{"item": "tin"}]
