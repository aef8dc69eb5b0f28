afford: 1
kind: conveyor
is: [surface, appliance]
about: Carries what lies on it to its front end while it is on.

parameters: {length: 3, width: 0.7, height: 0.6, speed: 0.6, color: "#3f7cac"}

physical:
  parts:
    band:
      box: [$width, 0.12, $length]
      position: [0, $height - 0.12, 0]
      color: "#3a3f46"
      friction: 0.9
      belt: {velocity: [0, 0, $speed], while: (powered ?self)}
    left_side: {box: &side [0.04, 0.17, $length], position: [-$width / 2 - 0.02, $height - 0.15, 0], color: $color}
    right_side: {box: *side, position: [$width / 2 + 0.02, $height - 0.15, 0], color: $color}
    leg_1: {box: &leg [0.06, $height - 0.12, 0.06], position: [$width / 2 - 0.02, 0, $length / 2 - 0.3], color: "#56606b"}
    leg_2: {box: *leg, position: [0.02 - $width / 2, 0, $length / 2 - 0.3], color: "#56606b"}
    leg_3: {box: *leg, position: [$width / 2 - 0.02, 0, 0.3 - $length / 2], color: "#56606b"}
    leg_4: {box: *leg, position: [0.02 - $width / 2, 0, 0.3 - $length / 2], color: "#56606b"}
    left_wheel: {position: [-$width / 2 - 0.04, $height - 0.065, 0.14 - $length / 2], joint: {hinge: x}}
    left_disc: {parent: left_wheel, cylinder: &disc {radius: 0.13, height: 0.02}, rotation: [0, 0, 90], color: "#e9b44c", solid: false}
    left_spoke: {parent: left_wheel, box: &spoke [0.01, 0.22, 0.04], position: [-0.024, -0.11, 0], color: "#3a3f46", solid: false}
    right_wheel: {position: [$width / 2 + 0.04, $height - 0.065, 0.14 - $length / 2], joint: {hinge: x}}
    right_disc: {parent: right_wheel, cylinder: *disc, rotation: [0, 0, -90], color: "#e9b44c", solid: false}
    right_spoke: {parent: right_wheel, box: *spoke, position: [0.024, -0.11, 0], color: "#3a3f46", solid: false}
    knob: {box: [$width + 0.11, 0.07, 0.1], position: [0, $height - 0.1, 0.45 - $length / 2], color: "#d8452e", solid: false}
  points:
    top: {part: band, position: [0, 0.12, 0.4 - $length / 2]}
  motions:
    spin: {while: (powered ?self), seconds: 1.2, joints: {left_wheel: 360, right_wheel: 360}, repeat: true, pushes: false}
  looks:
    running: {when: (powered ?self), parts: {knob: {color: "#5cf28a", sound: {pitch: 70, wave: triangle, volume: 0.12}}}}

semantic:
  words: [conveyor, belt]
