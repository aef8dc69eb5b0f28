afford: 1
kind: switch
is: [appliance]
about: Keeps whatever it controls on while it is on, and off while it is off. Stand it against a wall.

physical:
  solid: false
  parts:
    plate: {box: [0.11, 0.15, 0.016], position: [0, 1.1, 0.008], color: "#faf5ea"}
    knob: {position: [0, 1.175, 0.016], rotation: [-14, 0, 0], joint: {hinge: x, limits: [0, 28]}}
    grip: {parent: knob, box: [0.045, 0.08, 0.02], position: [0, -0.04, 0], color: "#9aa0a6"}
  motions:
    throw: {while: (powered ?self), seconds: 0.1, joints: {knob: 28}, pushes: false}
  looks:
    live: {when: (powered ?self), parts: {grip: {color: "#ffc247"}}}

semantic:
  words: [switch]

triggers:
  start: {when: (powered ?self), call: activate, along: controller_link}
  stop: {when: (not (powered ?self)), call: deactivate, along: controller_link}
