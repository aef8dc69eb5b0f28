afford: 1
kind: rug
about: Lies on the floor.

parameters: {width: 2.2, depth: 1.6, color: "#c8553d", pattern: "#f1dfc0"}

physical:
  solid: false
  parts:
    edge: {box: [$width, 0.006, $depth], color: $color}
    band: {box: [$width * 0.89, 0.008, $depth - $width * 0.11], color: $pattern}
    field: {box: [$width * 0.83, 0.01, $depth - $width * 0.17], color: $color}

semantic:
  words: [rug, carpet]
