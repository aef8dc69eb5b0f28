afford: 1
kind: snack
is: [food]
about: A bar in a wrapper.

parameters: {color: "#e9b44c"}

physical:
  mass: 0.05
  parts:
    bar: {box: [0.13, 0.025, 0.055], color: $color}
    seams: {box: [0.16, 0.005, 0.06], position: [0, 0.01, 0], color: $color, solid: false}
    label: {box: [0.06, 0.026, 0.057], color: "#faf5ea", solid: false}

semantic:
  words: [snack, bar]
