afford: 1
kind: lift
is: [surface]
about: A platform that rises with its load.

parameters: {rise: 1.0, seconds: 3, color: "#e9b44c"}

physical:
  parts:
    deck: {box: [1.1, 0.08, 1.1], position: [0, 0.04, 0], color: $color}
    tread: {parent: deck, box: [0.96, 0.082, 0.96], position: [0, 0.001, 0], color: "#56606b", solid: false}
    carriage: {box: [1.1, 0.3, 0.05], position: [0, 0.12, -0.525], color: $color}
    # The whole item rises, and the frame slides down by as much, so that it stays on the floor.
    frame: {box: [1.2, 0.04, 1.3], position: [0, 0, -0.05], color: "#3b4a48", joint: {slider: -y, limits: [0, $rise]}}
    left_mast: {parent: frame, box: &mast [0.09, $rise + 0.5, 0.09], position: [-0.42, 0, -0.55], color: "#56606b"}
    right_mast: {parent: frame, box: *mast, position: [0.42, 0, -0.55], color: "#56606b"}
    beam: {parent: frame, box: [1.0, 0.1, 0.12], position: [0, $rise + 0.5, -0.55], color: "#3b4a48"}
    signal: {parent: beam, sphere: 0.05, position: [0, 0.08, 0], color: "#d8452e"}
  points:
    top: {part: deck, position: [0, 0.08, 0]}
  motions:
    climb: {while: (raised ?self), seconds: $seconds, move: [0, $rise, 0], joints: {frame: $rise}}
  looks:
    up: {when: (raised ?self), parts: {signal: {color: "#5cf28a"}}}

semantic:
  words: [lift, elevator]

messages:
  activate:
    about: Go up.
    requires: (not (raised ?self))
    effect: (raised ?self)
  deactivate:
    about: Go down.
    requires: (raised ?self)
    effect: (not (raised ?self))

access:
  panel:
    functions:
      raise:
        about: Send it up.
        requires: (not (raised ?self))
        effect: (raised ?self)
        steps:
          - touch: ?self
      lower:
        about: Send it down.
        requires: (raised ?self)
        effect: (not (raised ?self))
        steps:
          - touch: ?self
