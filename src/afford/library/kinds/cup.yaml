afford: 1
kind: cup
is: [portable]
about: Holds a drink.

parameters: {color: "#f2efe8"}

physical:
  parts:
    bowl:
      lathe: [[0, 0], [0.034, 0], [0.042, 0.1], [0.037, 0.1], [0.03, 0.008], [0, 0.008]]
      color: $color
    handle: {box: [0.025, 0.055, 0.012], position: [0.048, 0.025, 0], color: $color}
  points:
    grip: {part: handle, position: [0, 0.03, 0], role: hand}

semantic:
  words: [cup, mug]
  facts:
    - (empty ?self)
