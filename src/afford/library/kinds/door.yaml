afford: 1
kind: door
is: [doorway, closable]
about: Joins two rooms while it is open.

physical:
  parts:
    leaf: {box: [$width, $height, 0.04], color: "#b9855a"}
    handle: {parent: leaf, position: [$width / 2 - 0.1, 1.0, 0], box: [0.1, 0.03, 0.13], color: "#d9c27a"}

semantic:
  words: [door]

access:
  handle: {part: handle}
