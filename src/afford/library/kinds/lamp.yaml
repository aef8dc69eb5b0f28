afford: 1
kind: lamp
is: [appliance]
about: Gives light while it is on. With a `height` of 1.5 it is a floor lamp.

parameters: {height: 0.45, color: "#e3a23b"}

physical:
  parts:
    foot: {lathe: [[0, 0], [0.06 + $height * 0.07, 0], [0.06 + $height * 0.07, 0.02], [0.02, 0.05], [0, 0.05]], color: "#56606b"}
    stem: {cylinder: {radius: 0.012, height: $height * 0.9 - 0.1}, color: "#8a6a4a"}
    bulb: {sphere: 0.04, position: [0, $height * 0.9 - 0.11, 0], color: "#f1e9da"}
    shade:
      lathe: [[0.1, 0], [0.105, 0], [0.065, 0.13], [0.06, 0.13], [0.1, 0]]
      position: [0, $height * 0.883 - 0.117, 0]
      scale: 0.9 + $height * 0.9
      color: $color
    knob: {sphere: 0.014, position: [0.04, $height * 0.85 - 0.17, 0.03], color: "#e6c873"}
    cord: {parent: knob, cylinder: {radius: 0.003, height: 0.12}, position: [0, 0.02, 0], color: "#e6c873"}
  looks:
    lit:
      when: (powered ?self)
      parts:
        shade: {color: "#ffe9a8"}
        bulb: {color: "#fffbe6", light: {color: "#ffd98a", range: 2 + $height * 2}}

semantic:
  words: [lamp, light]
