afford: 1
kind: chair
is: [seat]
about: A wooden chair.

parameters: {color: "#b9855a", cushion: "#e3a23b"}

physical:
  parts:
    seat: {box: [0.42, 0.04, 0.42], position: [0, 0.41, 0], color: $color}
    cushion: {box: [0.37, 0.04, 0.35], position: [0, 0.45, 0.02], color: $cushion}
    leg_1: {box: &leg [0.04, 0.41, 0.04], position: [0.18, 0, 0.18], color: $color}
    leg_2: {box: *leg, position: [-0.18, 0, 0.18], color: $color}
    post_1: {box: &post [0.04, 0.88, 0.04], position: [0.18, 0, -0.19], color: $color}
    post_2: {box: *post, position: [-0.18, 0, -0.19], color: $color}
    upper_slat: {box: [0.36, 0.11, 0.025], position: [0, 0.75, -0.19], color: $color}
    lower_slat: {box: [0.36, 0.05, 0.025], position: [0, 0.61, -0.19], color: $color}
  points:
    top: {part: cushion, position: [0, 0.04, 0], role: seat}
    front: {position: [0, 0, 0.52], role: approach}

semantic:
  words: [chair]
