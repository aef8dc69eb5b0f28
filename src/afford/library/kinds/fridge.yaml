afford: 1
kind: fridge
is: [container, hinged]
about: Keeps food behind a door. A light comes on while it is open.

parameters: {color: "#cfe3dc", swing: -105}

physical:
  parts:
    plinth: {box: [0.62, 0.08, 0.56], color: "#3b4a48"}
    base: {box: [0.66, 0.06, 0.6], position: [0, 0.08, 0], color: $color}
    back: {box: [0.58, 1.46, 0.04], position: [0, 0.14, -0.28], color: "#f7f5ee"}
    left: {box: &side [0.04, 1.46, 0.6], position: [-0.31, 0.14, 0], color: $color}
    right: {box: *side, position: [0.31, 0.14, 0], color: $color}
    roof: {box: [0.66, 0.06, 0.6], position: [0, 1.6, 0], color: $color}
    crisper: {box: [0.56, 0.24, 0.5], position: [0, 0.14, 0], color: "#b5d9c0"}
    lower_shelf: {box: &shelf [0.58, 0.015, 0.5], position: [0, 0.62, 0], color: "#dcecf2"}
    shelf: {box: *shelf, position: [0, 0.95, 0], color: "#dcecf2"}
    bulb: {sphere: 0.03, position: [0, 1.53, 0.1], color: "#f1e9da", solid: false}
    hinge: {position: [-0.33, 0.09, 0.3]}
    leaf: {parent: hinge, box: [0.66, 1.57, 0.06], position: [0.33, 0, 0.032], color: $color}
    handle: {parent: leaf, box: [0.03, 0.4, 0.04], position: [0.26, 0.8, 0.05], color: "#9aa0a6"}
    note: {parent: leaf, box: [0.13, 0.16, 0.004], position: [-0.1, 1.15, 0.031], rotation: [0, 0, 6], color: "#f7e08c"}
    magnet: {parent: note, box: [0.03, 0.03, 0.012], position: [0, 0.125, 0.004], color: "#d8452e"}
  points:
    inside: {part: shelf, position: [0, 0.015, 0.12]}
    stand: {position: [0.2, 0, 0.95], role: approach}
  looks:
    lit: {when: (not (closed ?self)), parts: {bulb: {color: "#fff6cf", light: {color: "#fff3d0", range: 1.6, strength: 0.6}}}}

semantic:
  words: [fridge, refrigerator]

access:
  handle: {part: handle}
