afford: 1
kind: pressure_plate
is: [surface]
about: Keeps whatever it controls on while something is on it, and off while nothing is.

parameters: {width: 0.8, depth: 0.8, color: "#d8452e"}

physical:
  solid: false
  parts:
    frame: {box: [$width, 0.004, $depth], color: "#3b4a48", solid: false}
    pad: {box: [$width - 0.1, 0.007, $depth - 0.1], color: $color, solid: false}
    ring: {cylinder: {radius: 0.2, height: 0.009}, color: "#f1dfc0", solid: false}
    spot: {cylinder: {radius: 0.13, height: 0.011}, color: $color, solid: false}
  points:
    top: {part: pad, position: [0, 0.007, 0]}
  zones:
    over: {box: [$width - 0.1, 0.06, $depth - 0.1], position: [0, 0.02, 0]}
  looks:
    down:
      when: (pressed ?self)
      parts:
        pad: {color: "#6fbf73"}
        spot: {color: "#6fbf73", sound: {pitch: 330, wave: triangle, volume: 0.4, seconds: 0.15}}

semantic:
  words: [pressure plate]

triggers:
  sink:
    when: (exists (?thing) (or (on ?thing ?self) (in_zone ?thing ?self over)))
    effect: (pressed ?self)
  rise:
    when: (not (exists (?thing) (or (on ?thing ?self) (in_zone ?thing ?self over))))
    effect: (not (pressed ?self))
  start: {when: (pressed ?self), call: activate, along: controller_link}
  stop: {when: (not (pressed ?self)), call: deactivate, along: controller_link}
