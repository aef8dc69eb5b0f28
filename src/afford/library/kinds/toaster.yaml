afford: 1
kind: toaster
is: [container, appliance]
about: Toasts the slices of bread that are in it, and pops them up.

parameters: {seconds: 15, color: "#e9b44c"}

physical:
  parts:
    base: {box: [0.34, 0.02, 0.15], color: "#30343a"}
    case: {box: [0.33, 0.14, 0.14], position: [0, 0.02, 0], color: $color}
    cap: {box: [0.31, 0.012, 0.11], position: [0, 0.16, 0], color: "#c9ced3"}
    slot: {box: [0.27, 0.002, 0.036], position: [0, 0.172, 0], color: "#30343a"}
    carriage: {box: [0.27, 0.005, 0.12], position: [0, 0.115, 0], color: "#30343a", joint: {slider: -y, limits: [0, 0.06]}}
    knob: {parent: carriage, box: [0.05, 0.016, 0.03], position: [0.1, 0.005, 0.082], color: "#30343a"}
    track: {box: [0.01, 0.09, 0.004], position: [0.1, 0.05, 0.07], color: "#56606b"}
    dial: {cylinder: {radius: 0.022, height: 0.012}, position: [-0.09, 0.07, 0.07], rotation: [90, 0, 0], color: "#faf5ea"}
  points:
    inside: {part: carriage, position: [-0.068, 0.005, 0]}
  motions:
    sink: {while: (powered ?self), seconds: 0.2, joints: {carriage: 0.06}, pushes: false}
  looks:
    glowing: {when: (powered ?self), parts: {slot: {color: "#ff5a2a", light: {color: "#ff7a3a", range: 0.7, strength: 0.4}}}}

semantic:
  words: [toaster]

messages:
  activate: {also_requires: &loaded (exists (?slice - bread_slice) (in ?slice ?self))}

access:
  panel:
    functions:
      switch_on: {also_requires: *loaded}

triggers:
  toast:
    when: (and (powered ?self) (bread_slice ?slice) (in ?slice ?self))
    after: $seconds
    call: cook
    along: (= ?target ?slice)
  pop: {when: (powered ?self), after: $seconds, call: deactivate}
