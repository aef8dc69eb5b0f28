afford: 1
world: tea_time
about: Ada has never seen a samovar, and nothing in Afford has heard of one.
uses: [objects]

items:
  table: {kind: table, position: [0, 0, -2]}
  shelf: {kind: table, position: [2.5, 0, 0], turn: 90, parameters: {height: 1.0}}
  samovar: {kind: samovar, on: table}
  glass: {kind: cup, on: shelf}
  ada: {kind: human, position: [0, 0, 1], mind: planner, goal: (filled glass tea)}
