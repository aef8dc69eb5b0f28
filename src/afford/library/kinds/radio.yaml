afford: 1
kind: radio
is: [portable, appliance]
about: Plays a tune while it is on.

parameters: {color: "#c8553d"}

physical:
  mass: 1.2
  parts:
    case: {box: [0.32, 0.19, 0.11], color: $color}
    face: {box: [0.29, 0.16, 0.006], position: [0, 0.015, 0.055], color: "#f1dfc0", solid: false}
    speaker: {cylinder: {radius: 0.062, height: 0.008}, position: [-0.065, 0.095, 0.056], rotation: [90, 0, 0], color: "#8a6a4a", solid: false}
    scale: {box: [0.11, 0.04, 0.008], position: [0.075, 0.115, 0.058], color: "#56606b", solid: false}
    knob: {cylinder: {radius: 0.024, height: 0.02}, position: [0.075, 0.06, 0.056], rotation: [90, 0, 0], color: "#30343a", solid: false}
    aerial: {cylinder: {radius: 0.004, height: 0.24}, position: [0.12, 0.19, -0.03], rotation: [0, 0, 35], color: "#c9ced3", solid: false}
  looks:
    playing:
      when: (powered ?self)
      parts:
        scale: {color: "#ffc247"}
        speaker: {sound: {pitch: [392, 440, 523, 659, 587, 523, 440, 523, 392, 330, 392, 440, 392, 330, 294, 262], wave: triangle, volume: 0.25}}

semantic:
  words: [radio]
