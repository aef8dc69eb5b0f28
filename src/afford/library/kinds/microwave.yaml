afford: 1
kind: microwave
is: [container, hinged, appliance]
about: Cooks the food that is shut in it, and then stops. Opening it stops it too.

parameters: {seconds: 20, color: "#f1e9da", swing: -100, swing_seconds: 0.4}

physical:
  parts:
    floor: {box: [0.36, 0.03, 0.34], position: [-0.06, 0, 0], color: $color}
    roof: {box: [0.36, 0.02, 0.34], position: [-0.06, 0.27, 0], color: $color}
    back: {box: [0.36, 0.24, 0.02], position: [-0.06, 0.03, -0.16], color: $color}
    left: {box: [0.02, 0.29, 0.34], position: [-0.25, 0, 0], color: $color}
    works: {box: [0.13, 0.29, 0.36], position: [0.185, 0, 0.01], color: $color}
    display: {parent: works, box: [0.09, 0.04, 0.006], position: [0, 0.215, 0.18], color: "#30343a"}
    knob: {cylinder: {radius: 0.032, height: 0.02}, position: [0.185, 0.11, 0.19], rotation: [90, 0, 0], color: "#c8553d"}
    hinge: {position: [-0.26, 0, 0.17]}
    leaf: {parent: hinge, box: [0.378, 0.29, 0.02], position: [0.189, 0, 0.01], color: "#56606b"}
    pane: {parent: leaf, box: [0.27, 0.2, 0.024], position: [-0.02, 0.045, 0], color: "#30343a"}
    handle: {parent: leaf, box: [0.018, 0.2, 0.025], position: [0.16, 0.045, 0.02], color: "#c9ced3"}
  points:
    inside: {part: floor, position: [0, 0.03, 0]}
  looks:
    running:
      when: (powered ?self)
      parts:
        pane: {color: "#ffd98a", sound: {pitch: 110, wave: triangle, volume: 0.15}}
        display: {color: "#5cf28a"}

semantic:
  words: [microwave, oven]

messages:
  activate: {also_requires: (closed ?self)}

access:
  leaf: null
  handle: {part: handle}
  panel:
    functions:
      switch_on: {also_requires: (closed ?self)}

triggers:
  pushed: null
  cut_out: {when: (and (powered ?self) (not (closed ?self))), call: deactivate}
  cook: {when: (powered ?self), after: $seconds, call: cook, along: (and (food ?target) (rests_on ?target ?self))}
  finish: {when: (powered ?self), after: $seconds, call: deactivate}
