afford: 1
kind: ball
is: [portable]
about: Rolls and bounces.

parameters: {radius: 0.11, color: "#d8452e"}

physical:
  mass: 0.45
  bounce: 0.4
  parts:
    skin: {sphere: $radius, color: $color}
    centre: {position: [0, $radius, 0]}
    tilt: {parent: centre, rotation: [45, -45, 0]}
    stripe: {parent: tilt, lathe: &stripe [[$radius * 0.9, -$radius * 0.2], [$radius * 1.03, -$radius * 0.18], [$radius * 1.03, $radius * 0.18], [$radius * 0.9, $radius * 0.2]], color: "#faf5ea", solid: false}
    other_tilt: {parent: centre, rotation: [-45, -45, 0]}
    other_stripe: {parent: other_tilt, lathe: *stripe, scale: [1.01, 0.7, 1.01], color: "#e9b44c", solid: false}

semantic:
  words: [ball]
