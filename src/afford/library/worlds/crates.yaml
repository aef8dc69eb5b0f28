afford: 1
world: crates
about: Ada must get a box to the dock. Only the box knows how a box is moved.

items:
  store: {kind: room, position: [-4.5, 0, 0], parameters: {size: [5, 5], floor_color: "#a9a49a"}}
  hall: {kind: room, parameters: {size: [4, 5]}}
  dock: {kind: room, position: [4.5, 0, 0], parameters: {size: [5, 5], floor_color: "#9aa7b0"}}
  arch: {kind: doorway, between: [store, hall], parameters: {width: 1.4}}
  gate: {kind: door, between: [hall, dock], parameters: {width: 1.4}}

  bench: {kind: table, at: store, position: [0.5, 0, -2], parameters: {width: 2}}
  small_box: {kind: small_box, at: store, position: [-1.2, 0, 0.8]}

  ada:
    kind: human
    at: hall
    position: [0, 0, 1]
    turn: -90
    mind: planner
    knows: everything
    goal: (at small_box dock)
