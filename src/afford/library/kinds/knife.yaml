afford: 1
kind: knife
is: [portable]
about: Slices a loaf.

physical:
  mass: 0.12
  parts:
    handle: {box: [0.1, 0.018, 0.026], position: [0.09, 0, -0.006], color: "#4a3528"}
    blade: {extrusion: {outline: [[0.04, -0.019], [-0.14, -0.019], [-0.11, 0.006], [-0.06, 0.02], [0.04, 0.022]], height: 0.004}, position: [0, 0.006, 0], color: "#c9ced3"}
    rivet_1: {parent: handle, cylinder: &rivet {radius: 0.004, height: 0.001}, position: [-0.025, 0.018, 0], color: "#e6c873", solid: false}
    rivet_2: {parent: handle, cylinder: *rivet, position: [0.025, 0.018, 0], color: "#e6c873", solid: false}
  points:
    grip: {part: handle, position: [0, 0.01, 0], role: hand}

semantic:
  words: [knife]
