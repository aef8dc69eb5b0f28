afford: 1
kind: cup
is: [portable]
about: Holds a drink.

parameters: {color: "#f2c14e"}

physical:
  parts:
    bowl:
      lathe: [[0, 0], [0.034, 0], [0.042, 0.1], [0.037, 0.1], [0.03, 0.008], [0, 0.008]]
      color: $color
    handle: {box: [0.025, 0.055, 0.012], position: [0.048, 0.025, 0], color: $color}
    drink: {cylinder: {radius: 0.036, height: 0.012}, position: [0, 0.08, 0], color: "#b5762f", visible: false}
  looks:
    full: {when: (not (empty ?self)), parts: {drink: {visible: true}}}
    dark: {when: (filled ?self coffee), parts: {drink: {color: "#3d2314"}}}
  points:
    grip: {part: handle, position: [0, 0.03, 0], role: hand}

semantic:
  words: [cup, mug]
  facts:
    - (empty ?self)
