afford: 1
kind: bookcase
is: [surface]
about: Shelves of books, with room for things on the third.

parameters: {color: "#8a6a4a"}

physical:
  parts:
    left: {box: &side [0.03, 1.7, 0.32], position: [-0.485, 0, 0], color: $color}
    right: {box: *side, position: [0.485, 0, 0], color: $color}
    back: {box: [0.94, 1.7, 0.02], position: [0, 0, -0.15], color: "#b9855a"}
    roof: {box: [1.04, 0.04, 0.35], position: [0, 1.7, 0], color: $color}
    first: {box: [0.94, 0.08, 0.3], position: [0, 0, 0.01], color: $color}
    second: {box: &board [0.94, 0.03, 0.3], position: [0, 0.46, 0.01], color: $color}
    third: {box: *board, position: [0, 0.87, 0.01], color: $color}
    fourth: {box: *board, position: [0, 1.28, 0.01], color: $color}
    book_1: {parent: first, box: &tall [0.07, 0.32, 0.23], position: [-0.42, 0.08, 0], color: "#3f7cac"}
    book_2: {parent: first, box: *tall, position: [-0.345, 0.08, 0], color: "#3f7cac"}
    book_3: {parent: first, box: &thick [0.1, 0.28, 0.21], position: [-0.255, 0.08, 0], color: "#f1dfc0"}
    basket: {parent: first, box: [0.44, 0.24, 0.26], position: [0.2, 0.08, 0], color: "#dcc08c"}
    book_4: {parent: second, box: *thick, position: [0.41, 0.03, 0], color: "#c8553d"}
    book_5: {parent: second, box: &thin [0.05, 0.25, 0.19], position: [0.33, 0.03, 0], color: "#e9b44c"}
    book_6: {parent: second, box: *tall, position: [0.265, 0.03, 0], color: "#5f8f86"}
    book_7: {parent: second, box: *thick, position: [0.175, 0.03, 0], color: "#39414f"}
    book_8: {parent: second, box: *thin, position: [0.095, 0.03, 0], color: "#e8705a"}
    book_9: {parent: second, box: &flat [0.28, 0.05, 0.21], position: [-0.25, 0.03, 0.02], color: "#7fa65f"}
    book_10: {parent: second, box: *flat, position: [-0.24, 0.08, 0.02], turn: 8, color: "#f1dfc0"}
    book_11: {parent: fourth, box: *thick, position: [-0.41, 0.03, 0], color: "#7fa65f"}
    book_12: {parent: fourth, box: *tall, position: [-0.32, 0.03, 0], color: "#c8553d"}
    book_13: {parent: fourth, box: *thin, position: [-0.255, 0.03, 0], color: "#f1dfc0"}
    book_14: {parent: fourth, box: *thick, position: [-0.175, 0.03, 0], color: "#3f7cac"}
    book_15: {parent: fourth, box: *thin, position: [-0.02, 0.037, 0], rotation: [0, 0, 18], color: "#e9b44c", solid: false}
    vase: {parent: fourth, lathe: [[0, 0], [0.04, 0], [0.075, 0.09], [0.03, 0.19], [0.045, 0.23], [0, 0.22]], position: [0.28, 0.03, 0], color: "#f2efe8"}
  points:
    top: {part: third, position: [0, 0.03, 0.02]}

semantic:
  words: [bookcase, bookshelf]
