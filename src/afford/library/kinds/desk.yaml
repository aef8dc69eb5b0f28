afford: 1
kind: desk
is: [surface]
about: A desk with a lamp and a drawer.

parameters: {color: "#b9855a"}

physical:
  parts:
    slab: {box: [1.4, 0.04, 0.65], position: [0, 0.72, 0], color: $color}
    left: {box: &side [0.04, 0.72, 0.58], position: [-0.65, 0, 0], color: $color}
    right: {box: *side, position: [0.65, 0, 0], color: $color}
    divider: {box: *side, position: [0.19, 0, 0], color: $color}
    back: {box: [1.26, 0.45, 0.02], position: [0, 0.27, -0.28], color: $color}
    shelf: {box: [0.42, 0.03, 0.56], position: [0.42, 0.1, 0], color: $color}
    papers: {parent: shelf, box: [0.3, 0.12, 0.4], position: [0, 0.03, 0.05], color: "#f1dfc0"}
    blotter: {parent: slab, box: [0.55, 0.002, 0.38], position: [-0.05, 0.04, 0.08], color: "#5f8f86", solid: false}
  points:
    top: {part: slab, position: [0, 0.042, 0.05]}

semantic:
  words: [desk]

components:
  lamp: {kind: lamp, position: [-0.5, 0.76, -0.14]}
  drawer: {kind: drawer, in: self, position: [0.42, 0.53, 0.03], parameters: {width: 0.41, depth: 0.52, height: 0.18}}
