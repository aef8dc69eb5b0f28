afford: 1
kind: egg
is: [food]
about: It must be cooked before it is eaten.

physical:
  mass: 0.06
  parts:
    shell: {lathe: [[0, 0], [0.016, 0.002], [0.027, 0.018], [0.028, 0.032], [0.02, 0.056], [0.01, 0.067], [0, 0.07]], color: "#ecd0ab"}
    white: {cylinder: {radius: 0.05, height: 0.006}, scale: [1.1, 1, 0.9], color: "#fffdf6", visible: false}
    yolk: {sphere: 0.022, position: [0.008, 0, 0], scale: [1, 0.45, 1], color: "#ffcf3f", visible: false}
  looks:
    cracked:
      when: (or (cooked ?self) (exists (?pan - pan) (in ?self ?pan)))
      parts: {shell: {visible: false}, white: {visible: true}, yolk: {visible: true}}
    raw: {when: (not (cooked ?self)), parts: {white: {color: "#d8d2b0"}, yolk: {color: "#f5a623"}}}

semantic:
  words: [egg]

access:
  grip:
    functions:
      eat: {also_requires: (cooked ?self)}
