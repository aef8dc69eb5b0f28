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
    tilt: {parent: centre, rotation: [0, 45, 40]}
    stripe: {parent: tilt, lathe: &stripe [[$radius * 0.985, -$radius * 0.2], [$radius * 1.01, 0], [$radius * 0.985, $radius * 0.2]], color: "#faf5ea", solid: false}
    other_tilt: {parent: centre, rotation: [0, 45, -40]}
    other_stripe: {parent: other_tilt, lathe: *stripe, scale: [1.005, 0.6, 1.005], color: "#e9b44c", solid: false}

semantic:
  words: [ball]
