afford: 1
kind: stove
is: [surface, appliance]
about: While it is on, it cooks the food in a pan that stands on it. One person uses it at a time.
users: 1

parameters: {seconds: 30, color: "#f1e9da"}

physical:
  parts:
    plinth: {box: [0.58, 0.1, 0.5], color: "#3b4a48"}
    case: {box: [0.64, 0.76, 0.6], position: [0, 0.1, -0.01], color: $color}
    hob: {box: [0.66, 0.03, 0.64], position: [0, 0.86, 0], color: "#30343a"}
    splash: {box: [0.66, 0.12, 0.03], position: [0, 0.89, -0.305], color: $color}
    ring: {parent: hob, lathe: [[0.115, 0], [0.17, 0], [0.17, 0.01], [0.115, 0.01], [0.115, 0]], position: [0, 0.03, 0.04], color: "#6c7885"}
    core: {parent: hob, cylinder: {radius: 0.085, height: 0.01}, position: [0, 0.03, 0.04], color: "#6c7885"}
    fascia: {box: [0.64, 0.12, 0.02], position: [0, 0.73, 0.3], color: "#c8553d"}
    knob: {position: [0.18, 0.79, 0.31], joint: {hinge: z, limits: [-90, 0]}}
    dial: {parent: knob, cylinder: {radius: 0.036, height: 0.02}, rotation: [90, 0, 0], color: "#faf5ea"}
    pointer: {parent: knob, box: [0.014, 0.07, 0.016], position: [0, -0.035, 0.026], color: "#30343a"}
    pilot: {parent: fascia, box: [0.05, 0.025, 0.008], position: [-0.2, 0.048, 0.012], color: "#80858c"}
    front: {box: [0.56, 0.54, 0.02], position: [0, 0.15, 0.295], color: "#e3d9c6"}
    rail: {box: [0.5, 0.02, 0.04], position: [0, 0.63, 0.32], color: "#9aa0a6"}
    towel: {box: [0.18, 0.3, 0.012], position: [-0.1, 0.355, 0.345], color: "#3f7cac"}
  points:
    top: {part: hob, position: [0, 0.04, 0.04]}
    stand: {position: [0, 0, 0.75], role: approach}
  motions:
    twist: {while: (powered ?self), seconds: 0.2, joints: {knob: -90}, pushes: false}
  looks:
    glowing:
      when: (powered ?self)
      parts:
        ring: {color: "#ff5a2a", light: {color: "#ff7a3a", range: 1.2, strength: 0.6}}
        core: {color: "#ff5a2a"}
        pilot: {color: "#ffc247"}
    sizzling:
      when: (and (powered ?self) (exists (?pan - pan ?food - food) (and (on ?pan ?self) (in ?food ?pan))))
      parts: {core: {sound: {wave: noise, volume: 0.12}}}

semantic:
  words: [stove, cooker, hob]

triggers:
  cook:
    when: (and (powered ?self) (pan ?pan) (on ?pan ?self) (food ?food) (in ?food ?pan))
    after: $seconds
    call: cook
    along: (= ?target ?food)
