afford: 1
kind: counter
is: [surface]
about: A worktop to put things on.

parameters: {width: 2.2, depth: 0.65, height: 0.9, color: "#5f8f86"}

physical:
  parts:
    plinth: {box: [$width - 0.1, 0.1, $depth - 0.14], color: "#3b4a48"}
    carcass: {box: [$width - 0.04, $height - 0.15, $depth - 0.1], position: [0, 0.1, -0.02], color: $color}
    top: {box: [$width, 0.05, $depth], position: [0, $height - 0.05, 0], color: "#f1e9da"}
    left_front: {box: &front [$width / 3 - 0.06, $height - 0.23, 0.025], position: [0.02 - $width / 3, 0.14, $depth / 2 - 0.06], color: $color}
    middle_front: {box: *front, position: [0, 0.14, $depth / 2 - 0.06], color: $color}
    right_front: {box: *front, position: [$width / 3 - 0.02, 0.14, $depth / 2 - 0.06], color: $color}
    left_pull: {parent: left_front, box: &pull [0.16, 0.02, 0.03], position: &on_front [0, $height - 0.33, 0.025], color: "#e6c873"}
    middle_pull: {parent: middle_front, box: *pull, position: *on_front, color: "#e6c873"}
    right_pull: {parent: right_front, box: *pull, position: *on_front, color: "#e6c873"}

semantic:
  words: [counter, worktop]
