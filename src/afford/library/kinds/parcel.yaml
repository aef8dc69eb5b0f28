afford: 1
kind: parcel
is: [portable]
about: A box tied up for the post.

parameters: {color: "#d2a56d", ribbon: "#c8553d"}

physical:
  mass: 1.5
  parts:
    card: {box: [0.3, 0.22, 0.3], color: $color}
    tape: {box: [0.04, 0.222, 0.304], color: $ribbon, solid: false}
    cross_tape: {box: [0.304, 0.223, 0.04], color: $ribbon, solid: false}
    label: {box: [0.08, 0.002, 0.07], position: [0.085, 0.22, 0.085], color: "#faf5ea", solid: false}

semantic:
  words: [parcel, package]
