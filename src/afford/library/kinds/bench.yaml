afford: 1
kind: bench
is: [seat]
about: A slatted bench to sit on.

parameters: {color: "#b9855a"}

physical:
  parts:
    seat: {box: [1.4, 0.05, 0.4], position: [0, 0.4, 0], color: $color}
    back: {box: [1.4, 0.24, 0.04], position: [0, 0.62, -0.2], rotation: [-8, 0, 0], color: $color}
    left_leg: {box: &leg [0.05, 0.4, 0.36], position: [0.6, 0, 0], color: "#56606b"}
    right_leg: {box: *leg, position: [-0.6, 0, 0], color: "#56606b"}
    left_post: {box: &post [0.05, 0.8, 0.04], position: [0.6, 0, -0.24], color: "#56606b"}
    right_post: {box: *post, position: [-0.6, 0, -0.24], color: "#56606b"}
  points:
    top: {part: seat, position: [0, 0.05, 0], role: seat}
    front: {position: [0, 0, 0.52], role: approach}

semantic:
  words: [bench]
