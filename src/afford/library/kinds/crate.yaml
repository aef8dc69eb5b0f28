afford: 1
kind: crate
is: [pushable, surface]
about: A wooden crate, too awkward to lift.

parameters: {size: 0.6, mass: 15, color: "#c89b62"}

physical:
  mass: $mass
  parts:
    case: {box: [$size, $size, $size], color: $color}
    lower_band: {box: &band [$size + 0.004, $size * 0.13, $size + 0.004], color: "#8a6a4a", solid: false}
    upper_band: {box: *band, position: [0, $size * 0.87 - 0.002, 0], color: "#8a6a4a", solid: false}
    corner_1: {box: &corner [$size * 0.13, $size * 0.8, $size * 0.13], position: [$size * 0.435 + 0.001, $size * 0.1, $size * 0.435 + 0.001], color: "#9c7850", solid: false}
    corner_2: {box: *corner, position: [-$size * 0.435 - 0.001, $size * 0.1, $size * 0.435 + 0.001], color: "#9c7850", solid: false}
    corner_3: {box: *corner, position: [$size * 0.435 + 0.001, $size * 0.1, -$size * 0.435 - 0.001], color: "#9c7850", solid: false}
    corner_4: {box: *corner, position: [-$size * 0.435 - 0.001, $size * 0.1, -$size * 0.435 - 0.001], color: "#9c7850", solid: false}
    lower_seam: {box: &seam [$size + 0.001, $size * 0.015, $size + 0.001], position: [0, $size * 0.37, 0], color: "#8a6a4a", solid: false}
    upper_seam: {box: *seam, position: [0, $size * 0.615, 0], color: "#8a6a4a", solid: false}

semantic:
  words: [crate]
