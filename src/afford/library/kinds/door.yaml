afford: 1
kind: door
is: [doorway, hinged]
about: Joins two rooms while it is open.

physical:
  parts:
    hinge: {position: [-$width / 2, 0, 0]}
    leaf: {parent: hinge, box: [$width, $height, 0.04], position: [$width / 2, 0, 0], color: "#c8935f"}
    lower_panel: {parent: leaf, box: [$width * 0.68, $height * 0.3, 0.06], position: [0, $height * 0.1, 0], color: "#b98453"}
    upper_panel: {parent: leaf, box: [$width * 0.68, $height * 0.36, 0.06], position: [0, $height * 0.55, 0], color: "#b98453"}
    handle: {parent: leaf, position: [$width / 2 - 0.1, 1.0, 0], box: [0.1, 0.03, 0.13], color: "#e6c873"}

semantic:
  words: [door]

access:
  handle: {part: handle}
