afford: 1
kind: table
is: [surface]
about: A table to put things on.

parameters: {width: 1.2, depth: 0.7, height: 0.75, color: "#b9855a"}

physical:
  parts:
    top: {box: [$width, 0.04, $depth], position: [0, $height - 0.04, 0], color: $color}
    leg_1: {box: &leg [0.06, $height - 0.04, 0.06], position: [$width / 2 - 0.07, 0, $depth / 2 - 0.07], color: $color}
    leg_2: {box: *leg, position: [0.07 - $width / 2, 0, $depth / 2 - 0.07], color: $color}
    leg_3: {box: *leg, position: [$width / 2 - 0.07, 0, 0.07 - $depth / 2], color: $color}
    leg_4: {box: *leg, position: [0.07 - $width / 2, 0, 0.07 - $depth / 2], color: $color}

semantic:
  words: [table]
