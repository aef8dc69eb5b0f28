afford: 1
world: kitchen
about: Ada wants a coffee. She has never seen this machine, and does not know where the mug is.

items:
  kitchen: {kind: room, parameters: {size: [5, 4], wall_color: "#f3e3c8"}}
  pantry: {kind: room, position: [4, 0, 0], parameters: {size: [3, 4], floor_color: "#b7c0b4", wall_color: "#dfe7dc"}}
  door: {kind: door, between: [kitchen, pantry]}

  counter: {kind: counter, position: [-0.8, 0, -1.6]}
  machine: {kind: coffee_machine, on: counter}
  table: {kind: table, position: [0.7, 0, 0.1], turn: 90}
  rug: {kind: rug, position: [0.7, 0, 0.1], parameters: {width: 2.2, depth: 1.8}}
  chair: {kind: chair, position: [0.2, 0, 0.1], turn: 90}
  spare_chair: {kind: chair, position: [1.2, 0, 0.1], turn: -90}
  window: {kind: window, position: [1.3, 0, -1.95], parameters: {sill: 1}}
  side_window: {kind: window, position: [-2.45, 0, 0.2], turn: 90, parameters: {sill: 1}}
  plant: {kind: plant, position: [-2.05, 0, 1.5]}

  cupboard: {kind: cupboard, at: pantry, position: [0.5, 0, -1.65]}
  mug: {kind: cup, in: cupboard}
  spare_mug: {kind: cup, in: cupboard, parameters: {color: "#e8705a"}}
  rack: {kind: rack, at: pantry, position: [-0.65, 0, -1.73]}
  fern: {kind: plant, at: pantry, position: [1, 0, 1.45], parameters: {size: 0.8, pot: "#f1e9da"}}

  ada:
    kind: human
    position: [-1.2, 0, 1]
    turn: 180
    mind: planner
    goal: (and (filled mug coffee) (holding ada mug))
