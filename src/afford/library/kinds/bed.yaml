afford: 1
kind: bed
is: [surface]
about: A bed, with its head at the back.

parameters: {width: 1.4, color: "#3f7cac"}

physical:
  parts:
    headboard: {box: [$width + 0.1, 0.95, 0.06], position: [0, 0, -1.03], color: "#b9855a"}
    footboard: {box: [$width + 0.1, 0.52, 0.06], position: [0, 0, 1.03], color: "#b9855a"}
    frame: {box: [$width + 0.06, 0.14, 2], position: [0, 0.14, 0], color: "#b9855a"}
    mattress: {box: [$width, 0.18, 2], position: [0, 0.28, 0], color: "#faf5ea"}
    quilt: {box: [$width + 0.04, 0.2, 1.35], position: [0, 0.3, 0.32], color: $color}
    fold: {box: [$width + 0.05, 0.215, 0.2], position: [0, 0.3, -0.4], color: "#f1dfc0"}
    throw: {box: [$width + 0.05, 0.195, 0.3], position: [0, 0.31, 0.7], color: "#e9b44c"}
    left_pillow: {box: &pillow [$width / 2 - 0.14, 0.1, 0.36], position: [-$width / 4, 0.46, -0.77], color: "#ffffff"}
    right_pillow: {box: *pillow, position: [$width / 4, 0.46, -0.77], color: "#ffffff"}
  points:
    top: {part: quilt, position: [0, 0.2, -0.1]}

semantic:
  words: [bed]
