afford: 1
kind: sink
is: [container]
about: A basin with a tap.

parameters: {color: "#5f8f86"}

physical:
  parts:
    plinth: {box: [0.74, 0.1, 0.51], color: "#3b4a48"}
    carcass: {box: [0.78, 0.6, 0.55], position: [0, 0.1, -0.02], color: $color}
    left_front: {box: &front [0.34, 0.52, 0.025], position: [-0.185, 0.14, 0.265], color: $color}
    right_front: {box: *front, position: [0.185, 0.14, 0.265], color: $color}
    left_pull: {parent: left_front, box: &pull [0.02, 0.14, 0.03], position: [0.12, 0.32, 0.025], color: "#e6c873"}
    right_pull: {parent: right_front, box: *pull, position: [-0.12, 0.32, 0.025], color: "#e6c873"}
    basin: {box: [0.64, 0.1, 0.44], position: [0, 0.7, 0.055], color: "#cfdbe0"}
    drain: {parent: basin, cylinder: {radius: 0.03, height: 0.002}, position: [0, 0.1, -0.1], color: "#56606b"}
    apron: {box: [0.8, 0.2, 0.05], position: [0, 0.7, 0.3], color: "#faf5ea"}
    ledge: {box: [0.8, 0.2, 0.16], position: [0, 0.7, -0.245], color: "#faf5ea"}
    left_rim: {box: &rim [0.08, 0.2, 0.44], position: [-0.36, 0.7, 0.055], color: "#faf5ea"}
    right_rim: {box: *rim, position: [0.36, 0.7, 0.055], color: "#faf5ea"}
  points:
    inside: {part: basin, position: [0.12, 0.1, 0.04]}

semantic:
  words: [sink, basin]

components:
  tap: {kind: tap, position: [0, 0.9, -0.23]}
