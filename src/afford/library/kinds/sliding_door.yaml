afford: 1
kind: sliding_door
is: [doorway, closable]
about: Joins two rooms while it is slid into the wall.

physical:
  parts:
    leaf: {box: [$width, $height, 0.03], color: "#b9855a", joint: {slider: -x, limits: [0, $width]}}
    paper: {parent: leaf, box: [$width - 0.2, $height * 0.7, 0.036], position: [0, $height * 0.25, 0], color: "#f7efdc"}
    upright: {parent: paper, box: [0.025, $height * 0.7, 0.044], color: "#b9855a"}
    lower_bar: {parent: paper, box: &bar [$width - 0.2, 0.025, 0.042], position: [0, $height * 0.23, 0], color: "#b9855a"}
    upper_bar: {parent: paper, box: *bar, position: [0, $height * 0.46, 0], color: "#b9855a"}
    handle: {parent: leaf, box: [0.03, 0.18, 0.06], position: [$width / 2 - 0.05, 0.95, 0], color: "#30343a"}
  motions:
    slide: {while: (not (closed ?self)), seconds: 0.7, joints: {leaf: $width - 0.09}, pushes: false}

semantic:
  words: [sliding door, door]

access:
  handle: {part: handle}
