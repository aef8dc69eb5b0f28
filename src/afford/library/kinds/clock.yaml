afford: 1
kind: clock
about: Its hands keep the world's time, from ten past ten. Stand it against a wall.

parameters: {height: 1.8, color: "#c8553d"}

physical:
  solid: false
  parts:
    centre: {position: [0, $height, 0]}
    case: {parent: centre, cylinder: {radius: 0.2, height: 0.04}, rotation: [90, 0, 0], color: $color}
    face: {parent: centre, cylinder: {radius: 0.17, height: 0.044}, rotation: [90, 0, 0], color: "#faf5ea"}
    twelve: {parent: centre, box: &upright [0.014, 0.035, 0.004], position: [0, 0.12, 0.045], color: "#56606b"}
    six: {parent: centre, box: *upright, position: [0, -0.155, 0.045], color: "#56606b"}
    three: {parent: centre, box: &level [0.035, 0.014, 0.004], position: [0.138, -0.007, 0.045], color: "#56606b"}
    nine: {parent: centre, box: *level, position: [-0.138, -0.007, 0.045], color: "#56606b"}
    hour_hand: {parent: centre, box: [0.018, 0.09, 0.004], position: [0, 0, 0.05], rotation: [0, 0, 55], color: "#30343a", joint: {hinge: -z}}
    minute_hand: {parent: centre, box: [0.012, 0.135, 0.004], position: [0, 0, 0.054], rotation: [0, 0, -60], color: "#30343a", joint: {hinge: -z}}
    second_hand: {parent: centre, box: [0.005, 0.15, 0.004], position: [0, 0, 0.058], color: "#d8452e", joint: {hinge: -z}}
  motions:
    hours: {while: (), seconds: 43200, joints: {hour_hand: 360}, repeat: true, pushes: false}
    minutes: {while: (), seconds: 3600, joints: {minute_hand: 360}, repeat: true, pushes: false}
    seconds: {while: (), seconds: 60, joints: {second_hand: 360}, repeat: true, pushes: false}

semantic:
  words: [clock]
