afford: 1
kind: tomato
is: [food]
about: A ripe tomato.

physical:
  parts:
    flesh: {lathe: [[0, 0], [0.022, 0], [0.04, 0.018], [0.042, 0.036], [0.028, 0.058], [0, 0.058]], color: "#dd3f2a"}
    sepal_1: {box: &sepal [0.04, 0.003, 0.008], position: [0, 0.058, 0], color: "#5d9a55", solid: false}
    sepal_2: {box: *sepal, position: [0, 0.058, 0], turn: 80, color: "#5d9a55", solid: false}
    stalk: {cylinder: {radius: 0.003, height: 0.014}, position: [0, 0.058, 0], color: "#5d9a55", solid: false}
  looks:
    soft: {when: (cooked ?self), parts: {flesh: {color: "#a8321f"}}}

semantic:
  words: [tomato]
