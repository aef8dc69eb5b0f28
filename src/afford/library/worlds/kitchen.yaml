afford: 1
world: kitchen
about: Ada wants a coffee. She has never seen this machine, and does not know where the mug is.

items:
  kitchen: {kind: room, parameters: {size: [5, 4]}}
  pantry: {kind: room, position: [4, 0, 0], parameters: {size: [3, 4], floor_color: "#b7c0b4"}}
  door: {kind: door, between: [kitchen, pantry]}

  counter:
    kind: table
    position: [-0.8, 0, -1.6]
    parameters: {width: 2.2, depth: 0.65, height: 0.9}
  machine: {kind: coffee_machine, on: counter}
  table: {kind: table, position: [0.7, 0, 0.1], turn: 90}

  cupboard: {kind: cupboard, at: pantry, position: [0.5, 0, -1.65]}
  mug: {kind: cup, in: cupboard}

  ada:
    kind: human
    position: [-1.2, 0, 1]
    turn: 180
    mind: planner
    goal: (and (filled mug coffee) (holding ada mug))
