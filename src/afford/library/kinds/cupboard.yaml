afford: 1
kind: cupboard
is: [container, hinged]
about: Keeps things out of sight behind a door.

parameters: {width: 0.8, depth: 0.45, height: 1.5, color: "#7f9c8b", swing: -110}

physical:
  parts:
    back: {box: [$width, $height, 0.02], position: [0, 0, 0.01 - $depth / 2], color: $color}
    left: {box: &side [0.03, $height, $depth], position: [0.015 - $width / 2, 0, 0], color: $color}
    right: {box: *side, position: [$width / 2 - 0.015, 0, 0], color: $color}
    base: {box: [$width, 0.1, $depth], color: $color}
    roof: {box: [$width + 0.04, 0.04, $depth + 0.04], position: [0, $height, 0], color: "#b9855a"}
    shelf: {box: [$width - 0.06, 0.02, $depth - 0.06], position: [0, $height * 0.6, 0], color: "#e3d3b8"}
    lower_shelf: {box: [$width - 0.06, 0.02, $depth - 0.06], position: [0, $height * 0.32, 0], color: "#e3d3b8"}
    hinge: {position: [0.01 - $width / 2, 0.1, $depth / 2 + 0.01]}
    leaf: {parent: hinge, box: [$width - 0.02, $height - 0.11, 0.02], position: [$width / 2 - 0.01, 0, 0], color: $color}
    panel: {parent: leaf, box: [$width * 0.66, $height * 0.74, 0.036], position: [0, $height * 0.09, 0], color: $color}
    handle: {parent: leaf, position: [$width / 2 - 0.08, $height * 0.5, 0.02], box: [0.02, 0.14, 0.03], color: "#d9c27a"}
  points:
    inside: {part: shelf, position: [0, 0.02, 0]}
    front: {position: [0, 0, $depth / 2 + 0.55], role: approach}

semantic:
  words: [cupboard, cabinet]

access:
  handle: {part: handle}
