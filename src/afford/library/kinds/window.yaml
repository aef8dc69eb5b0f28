afford: 1
kind: window
about: A window with curtains. Stand it against a wall, facing the room.

parameters: {width: 1.3, height: 1.0, sill: 1.2, color: "#e9b44c"}

physical:
  solid: false
  parts:
    frame: {box: [$width, $height, 0.04], position: [0, $sill, 0.02], color: "#faf5ea"}
    pane: {parent: frame, box: [$width - 0.12, $height - 0.12, 0.046], position: [0, 0.06, 0], color: "#b5e0f5"}
    mullion: {parent: frame, box: [0.04, $height, 0.06], color: "#faf5ea"}
    transom: {parent: frame, box: [$width, 0.04, 0.058], position: [0, $height * 0.6, 0], color: "#faf5ea"}
    ledge: {parent: frame, box: [$width + 0.1, 0.04, 0.12], position: [0, -0.04, 0.04], color: "#faf5ea"}
    left_curtain: {parent: frame, box: &curtain [0.2, $height + 0.06, 0.05], position: [-$width / 2 - 0.03, 0.02, 0.06], color: $color}
    right_curtain: {parent: frame, box: *curtain, position: [$width / 2 + 0.03, 0.02, 0.06], color: $color}
    rail: {parent: frame, box: [$width + 0.4, 0.025, 0.025], position: [0, $height + 0.08, 0.06], color: "#8a6a4a"}

semantic:
  words: [window]
