afford: 1
kind: seesaw
is: [surface]
about: Tips towards the heavier end.

parameters: {color: "#e9b44c"}

physical:
  parts:
    foot: {box: [0.5, 0.04, 0.44], color: "#3b4a48"}
    stand: {extrusion: {outline: [[-0.18, 0], [0.18, 0], [0, -0.24]], height: 0.24}, position: [0, 0.04, -0.12], rotation: [90, 0, 0], color: "#3f7cac", solid: false}
    axle: {cylinder: {radius: 0.03, height: 0.42}, position: [0, 0.27, -0.21], rotation: [90, 0, 0], color: "#56606b", solid: false}
    pivot: {position: [0, 0.32, 0], joint: {hinge: z, limits: [-13, 13]}}
    plank: {parent: pivot, box: [2.4, 0.04, 0.36], position: [0, -0.03, 0], mass: 4, friction: 0.9, color: $color}
    left_stop: {parent: plank, box: &stop [0.04, 0.08, 0.36], position: [-1.18, 0.04, 0], color: "#c8553d"}
    right_stop: {parent: plank, box: *stop, position: [1.18, 0.04, 0], color: "#c8553d"}
  points:
    top: {part: plank, position: [0.9, 0.04, 0]}

semantic:
  words: [seesaw]
