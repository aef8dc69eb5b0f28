afford: 1
kind: crate
is: [pushable, surface]
about: A wooden crate, too awkward to lift.

parameters: {size: 0.6, mass: 15, color: "#c89b62"}

physical:
  mass: $mass
  parts:
    case: {box: [$size, $size, $size], color: $color}

semantic:
  words: [crate]
