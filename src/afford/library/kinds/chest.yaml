afford: 1
kind: chest
is: [container, hinged]
about: A chest whose lid lifts.

parameters: {color: "#7f9c8b", swing: -100}

physical:
  parts:
    bottom: {box: [0.86, 0.08, 0.46], color: "#8a6a4a"}
    front: {box: &long [0.84, 0.34, 0.03], position: [0, 0.08, 0.205], color: $color}
    back: {box: *long, position: [0, 0.08, -0.205], color: $color}
    left: {box: &short [0.03, 0.34, 0.38], position: [-0.405, 0.08, 0], color: $color}
    right: {box: *short, position: [0.405, 0.08, 0], color: $color}
    left_strap: {parent: front, box: &strap [0.06, 0.34, 0.01], position: [-0.26, 0, 0.018], color: "#56606b"}
    right_strap: {parent: front, box: *strap, position: [0.26, 0, 0.018], color: "#56606b"}
    hinge: {position: [0, 0.42, -0.22], joint: {hinge: x, limits: [-180, 0]}}
    lid: {parent: hinge, box: [0.86, 0.07, 0.46], position: [0, 0, 0.22], color: $color}
    left_band: {parent: lid, box: &band [0.06, 0.074, 0.47], position: [-0.26, 0.002, 0], color: "#56606b"}
    right_band: {parent: lid, box: *band, position: [0.26, 0.002, 0], color: "#56606b"}
    hasp: {parent: lid, box: [0.07, 0.11, 0.015], position: [0, -0.06, 0.235], color: "#e6c873"}
  points:
    inside: {part: bottom, position: [0, 0.08, 0]}
    stand: {position: [0, 0, 0.7], role: approach}

semantic:
  words: [chest, trunk]

access:
  handle: {part: hasp}
