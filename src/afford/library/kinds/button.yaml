afford: 1
kind: button
about: Sets off whatever it controls, when it is pressed or bumped.

physical:
  parts:
    post: {box: [0.12, 1.1, 0.12], color: "#56606b"}
    cap: {parent: post, box: [0.08, 0.08, 0.03], position: [0, 0.97, 0.07], color: "#d8452e", joint: {slider: -z, limits: [0, 0.02]}}
  motions:
    sink: {while: (pressed ?self), seconds: 0.1, joints: {cap: 0.02}, pushes: false}

semantic:
  words: [button]

access:
  cap:
    part: cap
    functions:
      press:
        about: Press it.
        requires: (not (pressed ?self))
        effect: (pressed ?self)
        steps:
          - touch: cap

triggers:
  bumped: {enter: "?self", call: press}
  signal: {when: (pressed ?self), call: activate, along: controller_link}
  spring_back: {when: (pressed ?self), after: 0.5, effect: (not (pressed ?self))}
