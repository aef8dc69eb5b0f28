afford: 1
kind: kettle
is: [portable, appliance]
about: Boils its water a minute after it is switched on, whistles, and switches itself off.

parameters: {color: "#d2492f"}

physical:
  mass: 1
  parts:
    base: {cylinder: {radius: 0.095, height: 0.02}, color: "#30343a"}
    belly: {lathe: [[0, 0], [0.092, 0], [0.098, 0.04], [0.08, 0.12], [0.05, 0.15], [0, 0.155]], position: [0, 0.02, 0], color: $color}
    lid: {sphere: 0.016, position: [0, 0.17, 0], color: "#30343a"}
    spout: {lathe: [[0, 0], [0.026, 0], [0.013, 0.1], [0, 0.1]], position: [0.07, 0.08, 0], rotation: [0, 0, -42], color: "#c9ced3"}
    front_stay: {box: &stay [0.012, 0.085, 0.02], position: [-0.055, 0.15, 0], color: "#30343a"}
    back_stay: {box: *stay, position: [0.055, 0.15, 0], color: "#30343a"}
    handle: {box: [0.13, 0.02, 0.026], position: [0, 0.23, 0], color: "#30343a"}
    knob: {box: [0.03, 0.016, 0.03], position: [0, 0.004, 0.098], color: "#80858c"}
    steam: {sphere: 0.022, position: [0.15, 0.17, 0], color: "#ffffff", visible: false}
    more_steam: {sphere: 0.03, position: [0.145, 0.215, 0], color: "#ffffff", visible: false}
  points:
    grip: {part: handle, position: [0, 0.01, 0], role: hand}
  looks:
    heating: {when: (powered ?self), parts: {knob: {color: "#ffc247", sound: {wave: noise, volume: 0.06}}}}
    boiled:
      when: (hot ?self)
      parts:
        spout: {sound: {pitch: [1568, 1760, 1865, 1865], volume: 0.25, seconds: 2}}
        steam: {visible: true}
        more_steam: {visible: true}

semantic:
  words: [kettle]
  facts:
    - (empty ?self)

messages:
  activate: {also_requires: (not (empty ?self))}

access:
  panel:
    functions:
      switch_on: {also_requires: (not (empty ?self))}
  spout:
    functions:
      pour:
        about: Pour its water into a cup.
        args: {cup: cup}
        requires: (and (holding ?agent ?self) (filled ?self water) (empty ?cup))
        effect: |
          (and (empty ?self) (not (filled ?self water)) (not (hot ?self)) (not (powered ?self))
               (not (empty ?cup)) (filled ?cup water) (when (hot ?self) (hot ?cup)))
        steps:
          - touch: ?cup
          - clip: pour

triggers:
  boil: {when: (powered ?self), after: 60, effect: (and (hot ?self) (not (powered ?self)))}
