afford: 1
kind: sandwich
is: [food]
about: Cheese and tomato in bread, as made on a chopping board.

physical:
  mass: 0.3
  parts:
    lower: {box: &slice [0.11, 0.015, 0.11], color: "#d9a55f"}
    filling: {box: [0.105, 0.006, 0.105], position: [0, 0.015, 0], turn: 25, color: "#f5cf5b"}
    round_1: {cylinder: &round {radius: 0.038, height: 0.009}, position: [0.024, 0.021, 0.024], color: "#dd3f2a"}
    round_2: {cylinder: *round, position: [-0.024, 0.021, -0.024], color: "#dd3f2a"}
    upper: {box: *slice, position: [0, 0.03, 0], color: "#d9a55f"}
    crumb: {parent: upper, box: [0.095, 0.001, 0.095], position: [0, 0.015, 0], color: "#f5e6c4", solid: false}
  looks:
    toasted: {when: (cooked ?self), parts: {crumb: {color: "#c98a3e"}}}

semantic:
  words: [sandwich]
