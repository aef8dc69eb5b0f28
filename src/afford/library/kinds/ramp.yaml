afford: 1
kind: ramp
is: [surface]
about: Slopes down to its front. What is put on it starts near the top.

parameters: {length: 2, width: 0.6, height: 0.4, color: "#d9b382", side: "#c8553d"}

physical:
  parts:
    # The angle and the length of the slope are approximations, good while height < length / 2.
    foot:
      position: [0, 0, $length / 2]
      rotation: [57.3 * $height * $length / ($length * $length + 0.31 * $height * $height), 0, 0]
    deck:
      parent: foot
      box: [$width, 0.02, $length + 0.48 * $height * $height / $length]
      position: [0, -0.02, -$length / 2 - 0.24 * $height * $height / $length]
      color: $color
    left_kerb: {parent: deck, box: &kerb [0.04, 0.07, $length + 0.48 * $height * $height / $length], position: [-$width / 2 - 0.02, 0, 0], color: $side}
    right_kerb: {parent: deck, box: *kerb, position: [$width / 2 + 0.02, 0, 0], color: $side}
    wedge:
      extrusion: {outline: [[0, $length / 2 - 0.1], [0, -$length / 2], [$height - 0.02, -$length / 2]], height: $width + 0.04}
      position: [$width / 2 + 0.02, 0, 0]
      rotation: [0, 0, 90]
      color: "#b9855a"
      solid: false
    back: {box: [$width + 0.08, $height + 0.08, 0.04], position: [0, 0, -$length / 2 - 0.02], color: $side}
  points:
    top: {part: deck, position: [0, 0.02, 0.25 - $length / 2]}

semantic:
  words: [ramp, slope]
