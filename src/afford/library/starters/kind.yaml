# A kind is a thing's manual: its shape, what is true of it, and what can be done with it.
# To put one in a world, list this file under the world's `uses` and add an item:
#   thing: {kind: my_kind, on: desk}
afford: 1
kind: my_kind
is: [portable]                  # parents; this one brings take, put_on, put_in and drop
about: A wind-up light. Wind it, then switch it on.

physical:                       # metres; +Y is up, +Z is the front
  parts:                        # box, cylinder, sphere, capsule, lathe or extrusion
    base: {cylinder: {radius: 0.06, height: 0.12}, color: "#3f7cac"}
    bulb: {parent: base, position: [0, 0.12, 0], sphere: 0.05, color: "#f0c75e"}
    crank: {parent: base, position: [0, 0.05, 0.07], box: [0.06, 0.015, 0.02]}

semantic:
  words: [light, lantern]
  values: {windings: 0}         # each item starts with these
  facts:                        # ?self is the item; predicates need no declaration
    - (dark ?self)

access:
  controls:                     # an accesspoint: where a body must be to use these functions
    part: crank
    reach: 0.9
    functions:
      wind:
        about: Give the crank one turn.
        requires: (and (holding ?agent ?self) (< (windings ?self) 5))   # ?agent is the caller
        effect: (increase (windings ?self) 1)
        steps:                  # what the caller is seen to do
          - grasp: crank
          - wait: 1
      light_up:
        about: Switch it on.
        requires: (and (dark ?self) (>= (windings ?self) 2))
        effect: (and (not (dark ?self)) (shining ?self))
        steps:
          - touch: bulb
