afford: 1
kind: gate
is: [doorway, closable]
about: Joins two rooms while its two barred halves are slid apart.

parameters: {width: 1.4, gap: 0.05, color: "#3b4a48"}    # the gap is under the bars

physical:
  see_through: true
  parts:
    left_post: {box: &post [0.05, $height, 0.24], color: "#e9b44c"}
    right_post: {box: *post, color: "#e9b44c"}
    lintel: {box: [$width + 0.1, 0.1, 0.24], color: "#e9b44c"}
    signal: {parent: lintel, box: [0.24, 0.06, 0.26], position: [0, 0.02, 0], color: "#d8452e"}
    left: {box: &rail [$width / 2, 0.07, 0.04], position: [-$width / 4, $gap, 0.09], color: $color, joint: {slider: -x, limits: [0, $width / 2]}}
    left_middle: {parent: left, box: *rail, position: &middle [0, ($height - $gap) / 2, 0], color: $color}
    left_top: {parent: left, box: *rail, position: &top [0, $height - $gap - 0.07, 0], color: $color}
    left_bar_1: {parent: left, box: &bar [0.03, $height - $gap, 0.03], position: &first [0.02 - $width / 4, 0, 0], color: $color}
    left_bar_2: {parent: left, box: *bar, position: &second [-$width / 12, 0, 0], color: $color}
    left_bar_3: {parent: left, box: *bar, position: &third [$width / 12, 0, 0], color: $color}
    left_bar_4: {parent: left, box: *bar, position: &fourth [$width / 4 - 0.02, 0, 0], color: $color}
    right: {box: *rail, position: [$width / 4, $gap, 0.09], color: $color, joint: {slider: x, limits: [0, $width / 2]}}
    right_middle: {parent: right, box: *rail, position: *middle, color: $color}
    right_top: {parent: right, box: *rail, position: *top, color: $color}
    right_bar_1: {parent: right, box: *bar, position: *first, color: $color}
    right_bar_2: {parent: right, box: *bar, position: *second, color: $color}
    right_bar_3: {parent: right, box: *bar, position: *third, color: $color}
    right_bar_4: {parent: right, box: *bar, position: *fourth, color: $color}
  motions:
    slide: {while: (not (closed ?self)), seconds: 1.2, joints: {left: $width / 2 - 0.05, right: $width / 2 - 0.05}, pushes: false}
  looks:
    clear: {when: (not (closed ?self)), parts: {signal: {color: "#5cf28a", sound: {pitch: [392, 523], wave: triangle, volume: 0.3, seconds: 0.4}}}}

semantic:
  words: [gate]
