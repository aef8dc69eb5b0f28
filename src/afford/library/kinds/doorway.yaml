afford: 1
kind: doorway
about: An opening in the wall between two rooms.

parameters: {width: 1.0, height: 2.05}

physical:
  doorway: true
  parts:
    left_post: {box: [0.05, $height, 0.14], position: [-$width / 2 - 0.025, 0, 0], color: "#faf5ea"}
    right_post: {box: [0.05, $height, 0.14], position: [$width / 2 + 0.025, 0, 0], color: "#faf5ea"}
    lintel: {box: [$width + 0.1, 0.06, 0.14], position: [0, $height, 0], color: "#faf5ea"}

semantic:
  words: [doorway]
