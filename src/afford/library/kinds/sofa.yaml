afford: 1
kind: sofa
is: [surface, seat]
about: A sofa for two.

parameters: {color: "#5f8f86", cushions: "#74a399"}

physical:
  parts:
    left_foot: {box: &foot [0.07, 0.1, 0.7], position: [-0.85, 0, 0], color: "#8a6a4a"}
    right_foot: {box: *foot, position: [0.85, 0, 0], color: "#8a6a4a"}
    seat: {box: [1.6, 0.2, 0.66], position: [0, 0.1, 0.09], color: $color}
    back: {box: [1.6, 0.7, 0.18], position: [0, 0.1, -0.33], color: $color}
    left_arm: {box: &arm [0.18, 0.5, 0.86], position: [-0.89, 0.1, 0.01], color: $color}
    right_arm: {box: *arm, position: [0.89, 0.1, 0.01], color: $color}
    left_cushion: {box: &cushion [0.78, 0.13, 0.66], position: [-0.4, 0.3, 0.11], color: $cushions}
    right_cushion: {box: *cushion, position: [0.4, 0.3, 0.11], color: $cushions}
    left_rest: {box: &rest [0.76, 0.44, 0.13], position: [-0.4, 0.43, -0.15], rotation: &lean [-10, 0, 0], color: $cushions, solid: false}
    right_rest: {box: *rest, position: [0.4, 0.43, -0.15], rotation: *lean, color: $cushions, solid: false}
    pillow: {box: [0.34, 0.32, 0.1], position: [-0.58, 0.43, 0.06], rotation: [-22, 28, 0], color: "#e9b44c", solid: false}
  points:
    top: {part: seat, position: [0.3, 0.33, 0.06], role: seat}

semantic:
  words: [sofa, couch]
