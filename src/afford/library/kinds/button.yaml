afford: 1
kind: button
about: Sets off whatever it controls, when it is pressed or bumped.

physical:
  parts:
    post: {box: [0.12, 1.1, 0.12], color: "#56606b"}
    band: {parent: post, box: [0.124, 0.2, 0.124], position: [0, 0.89, 0], color: "#e9b44c", solid: false}
    foot: {parent: post, box: [0.124, 0.12, 0.124], color: "#30343a", solid: false}
    cap: {parent: post, box: [0.08, 0.08, 0.03], position: [0, 0.97, 0.07], color: "#d8452e", joint: {slider: -z, limits: [0, 0.02]}}
  motions:
    sink: {while: (pressed ?self), seconds: 0.1, joints: {cap: 0.02}, pushes: false}
  looks:
    down: {when: (pressed ?self), parts: {cap: {color: "#5cf28a", sound: {pitch: 660, volume: 0.3, seconds: 0.1}}}}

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
