afford: 1
kind: egg_timer
is: [portable]
about: Rings a while after it is wound, and sets off whatever it controls.

parameters: {seconds: 180, color: "#e8705a"}

physical:
  mass: 0.1
  parts:
    base: {lathe: [[0, 0], [0.03, 0], [0.042, 0.02], [0.044, 0.04], [0, 0.04]], color: "#faf5ea"}
    cap: {lathe: [[0, 0], [0.044, 0], [0.038, 0.03], [0.022, 0.056], [0, 0.065]], position: [0, 0.042, 0], color: $color, joint: {hinge: y}}
    mark: {parent: cap, box: [0.008, 0.018, 0.008], position: [0, 0, 0.041], color: "#30343a"}
  motions:
    unwind: {while: (running ?self), seconds: $seconds, joints: {cap: 360}, repeat: true, pushes: false}
  looks:
    alarm: {when: (ringing ?self), parts: {base: {color: "#ffc247", sound: {pitch: [1760, 1397, 1760, 1397, 1760, 1397], wave: square, volume: 0.2, seconds: 1}}}}

semantic:
  words: [egg timer, timer]

messages:
  activate:
    about: Start.
    requires: (not (running ?self))
    effect: (running ?self)
  deactivate:
    about: Stop without ringing.
    requires: (running ?self)
    effect: (not (running ?self))

access:
  dial:
    functions:
      wind:
        about: Wind it up.
        requires: (not (running ?self))
        effect: (running ?self)
        steps:
          - grasp: cap

triggers:
  run_down: {when: (running ?self), after: $seconds, effect: (and (not (running ?self)) (ringing ?self))}
  signal: {when: (ringing ?self), call: activate, along: controller_link}
  die_away: {when: (ringing ?self), after: 1, effect: (not (ringing ?self))}
