afford: 1
kind: fan
is: [appliance]
about: Spins while it is on.

parameters: {size: 1, color: "#5f8f86"}

physical:
  scale: $size
  parts:
    foot: {lathe: [[0, 0], [0.11, 0], [0.11, 0.02], [0.03, 0.05], [0, 0.05]], color: $color}
    stem: {cylinder: {radius: 0.016, height: 0.3}, position: [0, 0, -0.02], color: "#9aa0a6"}
    motor: {capsule: {radius: 0.05, height: 0.14}, position: [0, 0.32, -0.1], rotation: [90, 0, 0], color: $color}
    guard: {lathe: [[0.165, 0], [0.175, 0], [0.175, 0.05], [0.165, 0.05], [0.165, 0]], position: [0, 0.32, 0.02], rotation: [90, 0, 0], color: $color}
    brace: {box: [0.34, 0.012, 0.008], position: [0, 0.314, 0.022], color: $color}
    rotor: {position: [0, 0.32, 0.05], joint: {hinge: z}}
    hub: {parent: rotor, sphere: 0.028, position: [0, -0.028, 0], color: "#e6c873"}
    blade_1: {parent: rotor, lathe: &blade [[0, 0], [0.02, 0.03], [0.055, 0.11], [0.035, 0.145], [0, 0.155]], scale: &flat [1, 1, 0.12], color: "#faf5ea"}
    blade_2: {parent: rotor, lathe: *blade, scale: *flat, rotation: [0, 0, 120], color: "#faf5ea"}
    blade_3: {parent: rotor, lathe: *blade, scale: *flat, rotation: [0, 0, 240], color: "#faf5ea"}
    knob: {cylinder: {radius: 0.015, height: 0.02}, position: [0, 0.025, 0.07], color: "#80858c"}
  motions:
    spin: {while: (powered ?self), seconds: 0.5, joints: {rotor: 360}, repeat: true, pushes: false}
  looks:
    running: {when: (powered ?self), parts: {knob: {color: "#5cf28a", sound: {wave: noise, volume: 0.04}}}}

semantic:
  words: [fan]
