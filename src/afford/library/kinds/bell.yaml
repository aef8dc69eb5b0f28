afford: 1
kind: bell
about: Rings for two seconds, by hand or by a message.

physical:
  parts:
    foot: {box: [0.7, 0.06, 0.34], color: "#8a6a4a"}
    left_post: {box: &post [0.06, 1.44, 0.06], position: [-0.28, 0.06, 0], color: "#b9855a"}
    right_post: {box: *post, position: [0.28, 0.06, 0], color: "#b9855a"}
    beam: {box: [0.76, 0.07, 0.1], position: [0, 1.5, 0], color: "#8a6a4a"}
    yoke: {position: [0, 1.5, 0], joint: {hinge: x, limits: [-40, 0]}}
    bronze: {parent: yoke, lathe: [[0, 0.05], [0.17, 0], [0.19, 0], [0.13, 0.1], [0.11, 0.25], [0.06, 0.31], [0.02, 0.32], [0.02, 0.38], [0, 0.38]], position: [0, -0.38, 0], color: "#e6b84f"}
    clapper: {parent: bronze, sphere: 0.035, position: [0, -0.04, 0], color: "#56606b"}
  motions:
    swing: {while: (ringing ?self), seconds: 0.4, joints: {yoke: -40}, pushes: false}
  looks:
    peal: {when: (ringing ?self), parts: {bronze: {color: "#ffd96a", sound: {pitch: [1047, 784, 1047, 784], wave: triangle, seconds: 1.6}}}}

semantic:
  words: [bell]

messages:
  activate:
    about: Ring.
    requires: (not (ringing ?self))
    effect: (ringing ?self)
  deactivate:
    about: Fall silent.
    requires: (ringing ?self)
    effect: (not (ringing ?self))

access:
  rim:
    part: bronze
    functions:
      ring:
        about: Ring it.
        requires: (not (ringing ?self))
        effect: (ringing ?self)
        steps:
          - touch: bronze

triggers:
  die_away: {when: (ringing ?self), after: 2, call: deactivate}
