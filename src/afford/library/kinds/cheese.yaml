afford: 1
kind: cheese
is: [food]
about: A wedge of cheese.

physical:
  mass: 0.2
  parts:
    wedge: {extrusion: {outline: [[-0.07, 0], [0.055, 0.045], [0.065, 0], [0.055, -0.045]], height: 0.055}, color: "#f5cf5b"}
    rind: {extrusion: {outline: [[0.055, 0.046], [0.061, 0.048], [0.072, 0], [0.061, -0.048], [0.055, -0.046]], height: 0.056}, color: "#c8553d", solid: false}
    hole_1: {cylinder: {radius: 0.01, height: 0.001}, position: [0.03, 0.055, 0.014], color: "#d9a93a", solid: false}
    hole_2: {cylinder: {radius: 0.007, height: 0.001}, position: [-0.008, 0.055, -0.006], color: "#d9a93a", solid: false}

semantic:
  words: [cheese]
