afford: 1
kind: lever
is: [switch]
about: Keeps whatever it controls on while it is pulled forward, and off while it is back.

physical:
  solid: true
  parts:
    plate: {box: [0.3, 0.05, 0.44], position: [0, 0, 0], color: "#3b4a48"}
    housing: {box: [0.18, 0.25, 0.32], position: [0, 0.05, 0], color: "#56606b"}
    drum: {cylinder: {radius: 0.14, height: 0.14}, position: [0.07, 0.3, 0], rotation: [0, 0, 90], color: "#e9b44c"}
    knob: {position: [0, 0.3, 0], rotation: [-25, 0, 0], joint: {hinge: x, limits: [0, 50]}}
    arm: {parent: knob, cylinder: {radius: 0.018, height: 0.65}, color: "#9aa0a6"}
    grip: {box: null, sphere: 0.055, position: [0, 0.62, 0], color: "#d8452e"}
  motions:
    throw: {seconds: 0.4, joints: {knob: 50}}
  looks:
    live: {parts: {grip: {color: "#5cf28a"}}}

semantic:
  words: [lever]
