afford: 1
world: bus_stop
about: Ada wants to know when the bus comes. The timetable is on the side that faces away from her.

items:
  kerb: {kind: kerb, position: [0, 0, 2.2]}
  stop: {kind: stop_board, position: [0.9, 0, -0.6], turn: 80}
  bench: {kind: bench, position: [-1.8, 0, -0.6]}
  shrub: {kind: plant, position: [-3.1, 0, -0.7]}
  bin: {kind: bin, position: [3.4, 0, -1.4]}

  ada:
    kind: human
    position: [4.6, 0, 0.8]
    turn: -100
    mind: planner
    goal: (has_read_times ada stop)
  bob: {kind: human, on: bench}
