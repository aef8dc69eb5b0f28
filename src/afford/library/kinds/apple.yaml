afford: 1
kind: apple
is: [food]
about: A crisp apple.

parameters: {color: "#9cc24f"}

physical:
  mass: 0.15
  parts:
    flesh: {lathe: [[0, 0], [0.02, 0], [0.037, 0.022], [0.043, 0.05], [0.034, 0.073], [0.016, 0.079], [0, 0.071]], color: $color}
    stalk: {cylinder: {radius: 0.003, height: 0.026}, position: [0, 0.07, 0], rotation: [0, 0, 10], color: "#4a3528", solid: false}
    leaf: {sphere: 0.016, position: [0.014, 0.084, 0], rotation: [0, 0, 20], scale: [1, 0.15, 0.55], color: "#4f8a49", solid: false}
  looks:
    baked: {when: (cooked ?self), parts: {flesh: {color: "#c08a3e"}}}

semantic:
  words: [apple]
