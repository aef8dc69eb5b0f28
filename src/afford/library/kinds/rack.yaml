afford: 1
kind: rack
is: [surface]
about: Open shelves with stores on them. Things can be put on the top.

parameters: {color: "#b9855a"}

physical:
  parts:
    left: {box: &side [0.04, 1.3, 0.36], position: [-0.53, 0, 0], color: $color}
    right: {box: *side, position: [0.53, 0, 0], color: $color}
    low: {box: &board [1.04, 0.03, 0.34], position: [0, 0.08, 0], color: $color}
    middle: {box: *board, position: [0, 0.5, 0], color: $color}
    high: {box: *board, position: [0, 0.88, 0], color: $color}
    top: {box: [1.12, 0.04, 0.38], position: [0, 1.3, 0], color: $color}
    basket_1: {parent: low, box: &basket [0.42, 0.25, 0.28], position: [-0.25, 0.03, 0], color: "#dcc08c"}
    basket_2: {parent: low, box: *basket, position: [0.25, 0.03, 0], color: "#dcc08c"}
    jar_1: {parent: middle, lathe: &jar [[0, 0], [0.07, 0], [0.07, 0.16], [0.045, 0.19], [0.05, 0.22], [0, 0.22]], position: [-0.36, 0.03, 0.04], color: "#c8553d"}
    jar_2: {parent: middle, lathe: *jar, position: [-0.17, 0.03, 0.04], color: "#e9b44c"}
    jar_3: {parent: middle, lathe: *jar, position: [0.02, 0.03, 0.04], color: "#7fa65f"}
    tin: {parent: middle, cylinder: {radius: 0.1, height: 0.14}, position: [0.32, 0.03, 0.02], color: "#5f8f86"}
    packet_1: {parent: high, box: &packet [0.08, 0.27, 0.2], position: [0.4, 0.03, 0.02], color: "#3f7cac"}
    packet_2: {parent: high, box: *packet, position: [0.3, 0.03, 0.02], color: "#f1dfc0"}
    packet_3: {parent: high, box: *packet, position: [0.2, 0.03, 0.02], color: "#c8553d"}
    bowl: {parent: high, lathe: [[0, 0], [0.07, 0], [0.14, 0.11], [0.125, 0.11], [0, 0.03]], position: [-0.25, 0.03, 0.02], color: "#f2efe8"}

semantic:
  words: [rack, shelves]
