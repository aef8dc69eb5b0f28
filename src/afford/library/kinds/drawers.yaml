afford: 1
kind: drawers
is: [surface]
about: A chest of three drawers, of which one opens at a time.

physical:
  parts:
    plinth: {box: [0.82, 0.08, 0.4], color: "#8a6a4a"}
    left: {box: &side [0.03, 0.73, 0.44], position: [-0.42, 0.08, 0], color: "#b9855a"}
    right: {box: *side, position: [0.42, 0.08, 0], color: "#b9855a"}
    back: {box: [0.81, 0.73, 0.015], position: [0, 0.08, -0.212], color: "#b9855a"}
    slab: {box: [0.92, 0.04, 0.49], position: [0, 0.81, 0.01], color: "#b9855a"}

semantic:
  words: [chest of drawers, dresser]

components:
  top: {kind: drawer, in: self, position: [0, 0.575, 0.01]}
  middle: {kind: drawer, in: self, position: [0, 0.335, 0.01]}
  bottom: {kind: drawer, in: self, position: [0, 0.095, 0.01]}
