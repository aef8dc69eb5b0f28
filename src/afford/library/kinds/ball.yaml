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

semantic:
  words: [ball]
