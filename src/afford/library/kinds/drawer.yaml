afford: 1
kind: drawer
is: [container, closable]
about: Slides out with what is in it. Of the drawers in one piece of furniture, one opens at a time.

parameters: {width: 0.8, depth: 0.42, height: 0.22, color: "#d9b382"}

physical:
  parts:
    tray: {box: [$width - 0.04, 0.015, $depth - 0.02], color: "#e3d3b8", joint: {slider: z, limits: [0, $depth]}}
    left: {parent: tray, box: &side [0.015, $height * 0.7, $depth - 0.02], position: [0.015 - $width / 2, 0, 0], color: "#e3d3b8"}
    right: {parent: tray, box: *side, position: [$width / 2 - 0.015, 0, 0], color: "#e3d3b8"}
    back: {parent: tray, box: [$width - 0.04, $height * 0.7, 0.015], position: [0, 0, 0.015 - $depth / 2], color: "#e3d3b8"}
    front: {parent: tray, box: [$width, $height, 0.02], position: [0, 0, $depth / 2], color: $color}
    pull: {parent: front, box: [0.14, 0.022, 0.03], position: [0, $height / 2 - 0.011, 0.022], color: "#56606b"}
  points:
    inside: {part: tray, position: [0, 0.015, $depth * 0.15]}
    stand: {position: [0, 0, $depth * 1.2 + 0.35], role: approach}
  motions:
    slide: {while: (not (closed ?self)), seconds: 0.5, joints: {tray: $depth * 0.7}, pushes: false}

semantic:
  words: [drawer]

messages:
  activate:
    also_requires: &others_shut |
      (not (exists (?other - drawer ?whole)
             (and (parent_link ?whole ?self) (parent_link ?whole ?other) (not (closed ?other)))))

access:
  handle:
    part: pull
    functions:
      open: {also_requires: *others_shut}
