# A world is items of some kinds, and bodies with goals. Run it with `afford run`.
afford: 1
world: my_world
about: Ada must find the cup and put it on the desk.

# uses: [objects]               # your own kinds: files or folders beside this file

items:                          # metres; +Y is up; `turn` is in degrees
  study: {kind: room, parameters: {size: [5, 4]}}
  hall: {kind: room, position: [4, 0, 0], parameters: {size: [3, 4]}}
  door: {kind: door, between: [study, hall]}

  desk: {kind: table, position: [-1, 0, -1.4], parameters: {height: 0.72}}
  cabinet: {kind: cupboard, at: hall, position: [0, 0, -1.6]}   # relative to the room's centre
  cup: {kind: cup, in: cabinet}                                  # or `on: desk`

  ada:
    kind: human
    position: [0, 0, 1]
    mind: planner               # reads the manuals of what it sees, and plans
    # knows: everything         # left out, she must look for things
    goal: (and (on cup desk) (closed cabinet))

facts:                          # anything else that is true at the start
  - (owner cup ada)
