afford: 1
kind: key
is: [portable]
about: Locks and unlocks what it fits.

parameters: {color: "#e6c873", tag: "#d8452e"}

physical:
  mass: 0.03
  parts:
    bow: {lathe: [[0.011, 0], [0.024, 0], [0.024, 0.008], [0.011, 0.008], [0.011, 0]], position: [-0.02, 0, 0], color: $color}
    shank: {box: [0.075, 0.008, 0.009], position: [0.038, 0, 0], color: $color}
    tooth_1: {box: [0.009, 0.008, 0.018], position: [0.069, 0, 0.012], color: $color}
    tooth_2: {box: [0.009, 0.008, 0.012], position: [0.054, 0, 0.009], color: $color}
    tag: {box: [0.045, 0.004, 0.028], position: [-0.058, 0, 0.008], turn: 20, color: $tag}

semantic:
  words: [key]
